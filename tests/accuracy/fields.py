"""Scores named groups on the tasks of a file in the format of tests/data/fields.txt.

Usage: fields.py INFEREX TASKS MIN_WHOLE MIN_NAMED [--misses]
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MARK = re.compile("‹([^ ]+) (.*?)›")


class Value(NamedTuple):
    span: tuple[int, int]
    names: list[str]
    is_optional: bool


def values_in(marked: str) -> list[Value]:
    values = []
    for mark in MARK.finditer(marked):
        start = len(MARK.sub(r"\2", marked[:mark.start()]))
        names = mark[1].lstrip("?").replace("*", "").lower().split("|")
        values.append(Value((start, start + len(mark[2])), names, mark[1].startswith("?")))
    return values


def faults(regex: str, marked: str) -> tuple[list[str], list[str]]:
    """What is wrong with the groups' ends, and with their names."""
    match = re.fullmatch(regex, MARK.sub(r"\2", marked))
    if not match:
        return ["the next line is not matched"], []
    groups = {match.span(name): name for name, text in match.groupdict().items()
              if text is not None}
    ends, names = [], []
    for value in values_in(marked):
        name = groups.pop(value.span, None)
        if name is None and not value.is_optional:
            ends.append(f"no group holds {match.string[slice(*value.span)]!r}")
        elif name and not any(word in name.lower().replace("_", "") for word in value.names):
            names.append(f"{name} is no name for {match[name]!r}")
    ends += [f"{name} holds {match[name]!r}" for name in groups.values() if match[name]]
    return ends, names


def main(binary: str, path: str, min_whole: str, min_named: str, *flags: str) -> bool:
    tasks = re.split("^## ", Path(path).read_text(), flags=re.MULTILINE)[1:]
    whole = named = 0
    for task in tasks:
        title, *samples, marked = task.splitlines()
        run = subprocess.run([binary, "--named-groups", "--dialect", "python", "--json"],
                             input="\n".join(samples), text=True, capture_output=True, check=True)
        regex = json.loads(run.stdout)["candidates"][0]["regex"]
        ends, names = faults(regex, marked.removeprefix("⇒ "))
        whole += not ends
        named += not ends and not names
        if "--all" in flags or ("--misses" in flags and ends + names):
            print(title, regex, *ends, *names, sep="\n  ")
    print(f"Of {len(tasks)} tasks, {whole} have whole values, and {named} also fitting names.")
    return whole >= int(min_whole) and named >= int(min_named)


sys.exit(not main(*sys.argv[1:]))
