"""Repairing a typed regex."""

from collections.abc import Iterator
from pathlib import Path

import inputs
from inference import shown
from measure import Message, Server
from report import Row, ms, spread

TASKS = Path(__file__).parents[2] / "tests/data/repairs.jsonl"
MANY_LINES = 100_000


def repair_ms(server: Server, params: Message) -> float:
    return server.infer_ms(params | {"dialect": "python"})


def rows(binary: Path) -> Iterator[Row]:
    tasks = inputs.load(TASKS)
    with Server(binary) as server:
        yield (f"Five repairs, for each of {len(tasks)} regexes",
               spread(repair_ms(server, shown(task)) for task in tasks))
        lines = [f"id-{number}" for number in range(MANY_LINES)]
        many = repair_ms(server, {"drafts": [r"^id-\d{3}$"], "examples": lines, "top": 1})
        yield f"A repair for {MANY_LINES:,} lines", ms(many)
        slow = repair_ms(server, {"drafts": [r"^(\w+\s?)+$"], "examples": ["a" * 80 + "!"]})
        yield "A regex that backtracks without end", ms(slow)
