"""run.py PRINT_CASES INFEREX [HOST...]

Sends one corpus through every dialect and host literal, on the real engines, each of which must
accept and reject what our own reading of the printed text does.
A missing host is skipped, or fails under CI.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import corpus
from hosts import HOSTS, SEPARATOR, Host

SKIPPED = 77
# Vim cannot count combining marks, and the corpus asks it to.
MAX_REFUSALS = {"vim": 20}


@dataclass
class Case:
    literal: str
    pattern: str
    accepts: set[str]
    rejects: set[str] = field(default_factory=set)


def printed_cases(
    print_cases: str, host: Host, patterns: list[str], probes: list[str], folder: Path
) -> list[Case]:
    patterns = [p for p in patterns if not (host.by_line and corpus.quote("\n") in p)]
    probes = [probe for probe in probes if not (host.by_line and "\n" in probe)]
    (folder / "wanted").write_bytes("".join(probe + SEPARATOR for probe in probes).encode())
    command = [print_cases, host.language, host.dialect, folder / "wanted"]
    output = subprocess.check_output(command, input="".join(f"{p}\n" for p in patterns).encode())
    records = [line.split(SEPARATOR) for line in output.decode().split("\n")[:-1]]
    refusals = [record[0] for record in records if len(record) == 1]
    if len(records) != len(patterns) or len(refusals) > MAX_REFUSALS.get(host.dialect, 0):
        raise RuntimeError(f"{len(refusals)} refusals: {set(refusals)}")
    cases = []
    for literal, pattern, notes, tree, meaning in (record for record in records if len(record) > 1):
        if meaning != tree and notes == "0":
            raise RuntimeError(f"{pattern} means something else, and has no note")
        accepts = {probe for probe, verdict in zip(probes, meaning) if verdict == "1"}
        if host.takes_noted or notes == "0":
            cases.append(Case(literal, pattern, accepts, set(probes) - accepts))
    return cases


def inferred_cases(inferex: str, host: Host) -> list[Case]:
    """Every candidate of the real program must match its samples on the real engine."""
    cases = []
    for samples in corpus.SELECTIONS:
        text = "\n".join(samples)
        if not host.takes_noted and not text.isascii():
            continue
        command = [inferex, "--top", "3", "--dialect", host.dialect, "--literal", host.language]
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"no regex for {samples}: {done.stderr.decode()}")
        cases += [Case(line, line, set(samples)) for line in done.stdout.decode().split("\n")[:-1]]
    return cases


def matched_probes(output: list[str], probes: list[str]) -> list[set[str]]:
    matched: list[set[str]] = [set()]
    for line in output:
        if line == "end":
            matched.append(set())
        else:
            matched[-1].add(probes[int(line.split(":")[0]) - 1])
    return matched[:-1]


def mismatches(host: Host, cases: list[Case], folder: Path) -> list[str]:
    probes = sorted({probe for case in cases for probe in case.accepts | case.rejects})
    output = host.run([case.literal for case in cases], probes, folder)
    if host.echoes:
        return [
            f"{case.literal} reads as {text}"
            for case, text in zip(cases, output, strict=True)
            if text != case.pattern
        ]
    problems = []
    for case, matched in zip(cases, matched_probes(output, probes), strict=True):
        missed = case.accepts.intersection(probes) - matched
        extra = {probe for probe in matched & case.rejects if not host.over_accepts(probe)}
        if missed or extra:
            problems.append(
                f"{case.literal[:80]} misses {sorted(missed)!a:.150}, takes {sorted(extra)!a:.150}"
            )
    return problems


def check(print_cases: str, inferex: str, host: Host) -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            cases = []
            for patterns, probes in corpus.ROUNDS:
                cases += printed_cases(print_cases, host, patterns, probes, folder)
            if not host.echoes:
                cases += inferred_cases(inferex, host)
            problems = mismatches(host, cases, folder)
        except RuntimeError as error:
            problems = [str(error)]
    report = [f"FAILED {host.name}: {problem}" for problem in problems[:20]]
    print("\n".join(report) or f"ok {host.name}: {len(cases)} patterns", flush=True)
    return not problems


def main(print_cases: str, inferex: str, *names: str) -> int:
    wanted = [host for host in HOSTS if not names or host.name in names]
    installed = [host for host in wanted if host.is_installed()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = all(list(pool.map(lambda host: check(print_cases, inferex, host), installed)))
    missing = [host.name for host in wanted if host not in installed]
    if missing:
        print(f"*** SKIPPED, because they are not installed: {', '.join(missing)} ***")
    if not passed or not wanted or (missing and os.environ.get("CI") == "true"):
        return 1
    return SKIPPED if missing else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
