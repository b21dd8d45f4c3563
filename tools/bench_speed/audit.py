"""Listing formats, through the command line and the server, beside grep."""

import json
import os
from collections.abc import Iterator

import inputs
from inference import Bench
from measure import Command, Server, output, process_ms
from report import Row, against, ms


def small_logs(bench: Bench) -> Iterator[Row]:
    logs = {"Generated log, 2,000 lines of 48 events": inputs.event_log(2_000, 48)}
    for log in bench.logs:
        lines = log.read_text(encoding="utf-8").splitlines()[:2_000]
        logs[f"{log.name}, {len(lines):,} lines"] = lines
    with Server(bench.binary) as server:
        for work, lines in logs.items():
            ours = process_ms([bench.binary, "formats", bench.file(lines)])
            served = server.best_ms("inferex/formats", {"lines": lines})
            yield work, f"{ms(ours)}; server {ms(served)}"


def large_file(bench: Bench, work: str, lines: list[str]) -> Row:
    """grep counts the lines of the largest format."""
    file = bench.file(lines)
    largest = json.loads(output([bench.binary, "formats", "--json", "--top", "1",
                                 "--dialect", "ere", file]))["formats"][0]
    grep: Command = ["grep", "-cE", "-e", largest["regex"], file]
    env = os.environ | {"LC_ALL": "C"}
    if int(output(grep, env)) < len(largest["lines"]):
        raise RuntimeError("grep does not match every line of the format")
    ours, theirs = process_ms([bench.binary, "formats", file]), process_ms(grep, env=env)
    return f"{len(lines):,} {work}", against(ours, theirs, "grep")


def rows(bench: Bench, access_log: list[str]) -> Iterator[Row]:
    yield from small_logs(bench)
    yield large_file(bench, "access-log lines", access_log)
    yield large_file(bench, "lines of 48 events", inputs.event_log(len(access_log), 48))
    yield large_file(bench, "ids", inputs.ids(len(access_log)))
