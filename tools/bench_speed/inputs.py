"""Seeded inputs, and the suites' tasks."""

import json
import random
from pathlib import Path
from typing import Any

Task = dict[str, Any]

WORDS = (
    "account block cache client commit config device engine export file group host image index "
    "job key lease lock member node order packet policy pool queue record region report route "
    "schema segment session shard signal socket stream table task token user volume worker"
).split()
VERBS = "Added Closed Deleted Dropped Failed Loaded Opened Received Renewed Sent Started".split()


def load(path: Path) -> list[Task]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def write(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path


def clock(second: int) -> str:
    return f"{second // 3600 % 24:02}:{second // 60 % 60:02}:{second % 60:02}"


def address(rng: random.Random) -> str:
    return ".".join(map(str, rng.randbytes(4)))


def access_log(count: int) -> list[str]:
    """The common log format. As in real logs, some methods, paths and sizes are rare."""
    rng = random.Random(1)
    hosts = [address(rng) for _ in range(5_000)]
    paths = ["/", "/index.html", "/favicon.ico"] * 300
    paths += [f"/api/v{rng.randint(1, 2)}/{rng.choice(WORDS)}s/{n}" for n in range(2_000)]
    paths += [f"/static/{a}-{b}.js" for a in WORDS for b in WORDS[:20]]
    paths += [f"/search?q={word}&page={page}" for word in WORDS for page in range(1, 4)]
    columns = zip(
        rng.choices(hosts, k=count),
        rng.choices(["GET", "POST", "PUT", "DELETE", "HEAD"], [8000, 1700, 250, 49, 1], k=count),
        rng.choices(paths, k=count),
        rng.choices([200, 301, 304, 404, 500], [85, 3, 7, 4, 1], k=count),
        rng.choices([*range(20, 90_000, 17), "-"], k=count),
    )
    return [
        f"{host} - - [{1 + n // 86_400 % 28:02}/Mar/2024:{clock(n)} +0000] "
        f'"{method} {path} HTTP/1.1" {status} {size}'
        for n, (host, method, path, status, size) in enumerate(columns)
    ]


def ids(count: int) -> list[str]:
    rng = random.Random(2)
    prefixes = rng.choices(["INV", "ORD", "REF", "SHP"], k=count)
    return [f"{prefix}-{rng.randrange(10**7):07}" for prefix in prefixes]


def event_log(count: int, events: int) -> list[str]:
    """One header, then one of many messages: a few common, most rare."""
    rng = random.Random(3)
    fields = ["{word}", "{number}", "id={number}", "from {ip}", "in {number} ms", "({word})"]
    messages = [
        " ".join([rng.choice(VERBS), *rng.choices(WORDS + 7 * fields, k=rng.randint(2, 8))])
        for _ in range(events)
    ]
    sources = [f"{rng.choice(WORDS)}.{rng.choice(WORDS).title()}" for _ in messages]
    weights = [1 / (rank + 1) for rank in range(events)]
    lines = []
    for n, event in enumerate(rng.choices(range(events), weights, k=count)):
        level = "WARN" if event % 5 == 4 else "INFO"
        values = {"word": rng.choice(WORDS), "number": rng.randrange(9999), "ip": address(rng)}
        lines.append(f"2024-03-09 {clock(7 * n)} {level} [{rng.randint(1, 400)}] "
                     f"{sources[event]}: {messages[event].format_map(values)}")
    return lines


def wide_lines(count: int, length: int) -> list[str]:
    """Lines of `key=value` fields, of about that length."""
    rng = random.Random(4)
    keys = rng.choices(WORDS, k=length // 11)
    return [" ".join(f"{key}={rng.randrange(9999)}" for key in keys)[:length] for _ in range(count)]


def logs_by_system(tasks: list[Task]) -> list[list[str]]:
    """Pools the real lines of the tasks whose ids start with one system's name."""
    pools: dict[str, set[str]] = {}
    for task in tasks:
        pools.setdefault(task["id"].split("-")[0], set()).update(task["examples"], task["accept"])
    return [sorted(pool) for pool in pools.values()]
