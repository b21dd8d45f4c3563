"""What a repair costs, as the server's CPU time."""

import json
from collections.abc import Iterator
from pathlib import Path

from measure import Message, Server
from report import Row, ms, target

TASKS = Path(__file__).parents[2] / "tests/data/repairs.jsonl"
SHOWN = ("drafts", "examples", "negatives", "anywhere")
TARGET_MS = 30
MANY_LINES = 100_000


def cpu_ms(server: Server, params: Message) -> float:
    before = server.cpu_ms()
    server.request("inferex/infer", params | {"dialect": "python"})
    return server.cpu_ms() - before


def targets(binary: Path) -> Iterator[Row]:
    tasks = [json.loads(line) for line in TASKS.read_text(encoding="utf-8").splitlines()]
    with Server(binary) as server:
        times = sorted(cpu_ms(server, {k: task[k] for k in SHOWN if k in task}) for task in tasks)
        p50, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
        yield target(f"Five repairs, for each of {len(tasks)} regexes",
                     f"p99 under {TARGET_MS} ms", f"{ms(p50)}; p99 {ms(p99)}", p99 < TARGET_MS)
        lines = [f"id-{number}" for number in range(MANY_LINES)]
        many = cpu_ms(server, {"drafts": [r"^id-\d{3}$"], "examples": lines, "top": 1})
        yield target(f"A repair for {MANY_LINES:,} lines", "Under 1 s", ms(many), many < 1000)
        slow = cpu_ms(server, {"drafts": [r"^(\w+\s?)+$"], "examples": ["a" * 80 + "!"]})
        yield target("A regex that backtracks without end", "Under 1 s", ms(slow), slow < 1000)
