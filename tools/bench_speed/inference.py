"""Inference through the command line and the server, beside grex and grep."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import inputs
from inputs import Task
from measure import Command, Server, output, peak_bytes, process_ms, timed
from report import Row, against, megabytes, ms, spread

GREX_PATIENCE_S = 10
SHOWN = ("examples", "negatives", "description", "drafts", "anywhere")
COMMENT = "3 capital letters, a dash, then 4 to 6 digits"
CLAUSE = "two lowercase letters, then a dot or a colon, then 3 digits"


@dataclass
class Bench:
    binary: Path
    folder: Path
    suites: dict[str, list[Task]]
    logs: list[Path]

    def file(self, lines: list[str], name: str = "samples") -> Path:
        return inputs.write(self.folder / name, lines)


def grex(file: Path) -> Command:
    return [shutil.which("grex") or "grex", "-d", "-f", file]


def shown(task: Task) -> Task:
    return {key: task[key] for key in SHOWN if key in task}


def small_selections(bench: Bench, server: Server) -> Iterator[Row]:
    def medians(suite: str) -> list[float]:
        times = []
        for task in bench.suites[suite]:
            file = bench.file(task["examples"])
            times.append((process_ms([bench.binary, file]), process_ms(grex(file)),
                          server.infer_ms(shown(task))))
        return [median(column) for column in zip(*times)]

    if "columns" in bench.suites:
        ours, theirs, served = medians("columns")
        yield "Five short values, whole process", against(ours, theirs, "grex")
        yield "Five short values, running server", against(served, theirs, "grex")
    if "logs" in bench.suites:
        ours, theirs, served = medians("logs")
        yield ("Eight log lines, whole process",
               f"{against(ours, theirs, 'grex')}; server {ms(served)}")


def every_task(bench: Bench, server: Server) -> Iterator[Row]:
    for name, tasks in bench.suites.items():
        if name != "paper-optima" and shown(tasks[0]):
            yield (f"Each of the {len(tasks):,} tasks of `{name}`, running server",
                   spread(server.infer_ms(shown(task)) for task in tasks))
    if optima := bench.suites.get("paper-optima"):
        options = {"grammar": "paper", "search": "astar", "top": 1}
        total = sum(server.infer_ms(shown(task) | options) for task in optima)
        yield f"Paper grammar, A*, {len(optima)} tasks", ms(total)


def large_selection(bench: Bench, server: Server, work: str, lines: list[str]) -> Iterator[Row]:
    file = bench.file(lines)
    ours = process_ms([bench.binary, file])
    try:
        theirs = process_ms(["timeout", str(GREX_PATIENCE_S), *grex(file)], runs=1)
        comparison = against(ours, theirs, "grex")
    except subprocess.CalledProcessError as error:
        if error.returncode != 124:
            raise
        theirs = 1000 * GREX_PATIENCE_S
        comparison = (f"{ms(ours)}: over {theirs / ours:.0f} times faster than grex, "
                      f"which was stopped after {ms(theirs)}")
    yield work, f"{comparison}; server {ms(server.infer_ms({'examples': lines}))}"
    length = len(output([bench.binary, file]))
    few = len(output([bench.binary, bench.file(lines[:: len(lines) // 20])]))
    yield f"{work}, length of the regex", f"{length} characters; {few} for 20"


def million_lines(bench: Bench, server: Server, lines: list[str]) -> Iterator[Row]:
    file = bench.file(lines)
    grep: Command = ["grep", "-cE", "-e", output([bench.binary, "--dialect", "ere", file]), file]
    env = os.environ | {"LC_ALL": "C"}
    if int(output(grep, env)) != len(lines):
        raise RuntimeError("grep does not match every line with the inferred regex")
    ours, theirs = process_ms([bench.binary, file]), process_ms(grep, env=env)
    work = f"{len(lines):,} access-log lines"
    served = server.best_ms("inferex/infer", {"examples": lines})
    yield work, f"{against(ours, theirs, 'grep')}; server {ms(served)}"
    peak, size = peak_bytes([bench.binary, file]), file.stat().st_size
    yield f"{work}, memory", f"{megabytes(peak)}: {peak / size:.2f} times the input"


def mixed_logs(bench: Bench, server: Server) -> Iterator[Row]:
    groups = {"Generated log, 2,000 lines of 48 events": [inputs.event_log(2_000, 48)]}
    for log in bench.logs:
        lines = log.read_text(encoding="utf-8").splitlines()[:2_000]
        groups[f"{log.name}, {len(lines):,} lines"] = [lines]
    if pools := inputs.logs_by_system(bench.suites.get("logs", [])):
        groups[f"Worst of {len(pools)} real logs, up to {max(map(len, pools))} lines"] = pools
    for work, logs in groups.items():
        ours = served = 0.0
        length = 0
        for lines in logs:
            command: Command = [bench.binary, bench.file(lines)]
            ours = max(ours, process_ms(command))
            served = max(served, server.infer_ms({"examples": lines}))
            length = max(length, len(output(command)))
        yield work, f"{ms(ours)}; server {ms(served)}; {length} characters"


def long_lines(bench: Bench) -> Row:
    """The negatives are like the samples, so no regex is found."""
    lines = inputs.wide_lines(26, 99_000)
    command: Command = [bench.binary, bench.file(lines[:22]), "--negatives",
                        bench.file(lines[22:], "negatives")]
    return ("22 lines of 99 kB, with negatives that no rule tells apart",
            ms(timed(lambda: subprocess.run(command, capture_output=True))))


def english(bench: Bench, server: Server) -> Iterator[Row]:
    long_text = ", then ".join([CLAUSE] * 5)
    for text in (COMMENT, long_text):
        ours = process_ms([bench.binary, "--describe", text])
        served = server.infer_ms({"description": text})
        yield f"A description of {len(text.split())} words", f"{ms(ours)}; server {ms(served)}"


def rows(bench: Bench, access_log: list[str]) -> Iterator[Row]:
    with Server(bench.binary) as server:
        yield from small_selections(bench, server)
        yield from every_task(bench, server)
        yield from large_selection(bench, server, "10,000 access-log lines", access_log[:10_000])
        yield from large_selection(bench, server, "100,000 ids", inputs.ids(100_000))
        yield from million_lines(bench, server, access_log)
        yield from mixed_logs(bench, server)
        yield long_lines(bench)
        yield from english(bench, server)


def growth(bench: Bench, label: int, file: Path) -> Row:
    size = file.stat().st_size
    time = process_ms([bench.binary, file], runs=1 if size > 5e8 else 3)
    return (f"{label:,}", f"{size:,}", ms(time), f"{1e6 * time / size:,.1f}",
            megabytes(peak_bytes([bench.binary, file])))


def growth_in_lines(bench: Bench, access_log: list[str]) -> Iterator[Row]:
    for count in (10, 100, 1_000, 10_000, 100_000, len(access_log)):
        yield growth(bench, count, file := bench.file(access_log[:count]))
    text = file.read_bytes()
    with file.open("ab") as stream:
        stream.writelines([text] * 9)
    yield growth(bench, 10 * len(access_log), file)


def growth_in_length(bench: Bench) -> Iterator[Row]:
    for length in (100, 1_000, 10_000, 100_000):
        yield growth(bench, length, bench.file(inputs.wide_lines(8, length)))
