"""Repairing a typed regex."""

import json
from collections.abc import Iterator
from pathlib import Path

from measure import Message, Server
from report import Row, ms, spread

TASKS = Path(__file__).parents[2] / "tests/data/repairs.jsonl"
SHOWN = ("drafts", "examples", "negatives", "anywhere")
MANY_LINES = 100_000


def repair_ms(server: Server, params: Message) -> float:
    return server.infer_ms(params | {"dialect": "python"})


def rows(binary: Path) -> Iterator[Row]:
    tasks = [json.loads(line) for line in TASKS.read_text(encoding="utf-8").splitlines()]
    with Server(binary) as server:
        shown = ({key: task[key] for key in SHOWN if key in task} for task in tasks)
        yield (f"Five repairs, for each of {len(tasks)} regexes",
               spread(repair_ms(server, params) for params in shown))
        lines = [f"id-{number}" for number in range(MANY_LINES)]
        many = repair_ms(server, {"drafts": [r"^id-\d{3}$"], "examples": lines, "top": 1})
        yield f"A repair for {MANY_LINES:,} lines", ms(many)
        slow = repair_ms(server, {"drafts": [r"^(\w+\s?)+$"], "examples": ["a" * 80 + "!"]})
        yield "A regex that backtracks without end", ms(slow)
