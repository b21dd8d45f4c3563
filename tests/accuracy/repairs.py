"""Scores `inferex repair`, with Python's `re` as the judge.

Usage: repairs.py BINARY TASKS FLOOR
Fails if under FLOOR percent of the tasks are solved, or if any repair is unsound.
"""

import json
import re
import subprocess
import sys


def repairs_of(binary, task):
    command = [binary, "repair", "--json", "--top=5", "--dialect=python"]
    command += [] if task.get("anywhere") else ["--whole"]
    command += [f"--match={line}" for line in task["examples"]]
    command += [f"--reject={line}" for line in task["negatives"]]
    output = subprocess.run([*command, "--", *task["drafts"]], stdout=subprocess.PIPE).stdout
    return [candidate["regex"] for candidate in json.loads(output)["candidates"]]


def fits(task, regex, good, bad):
    pattern, draft = re.compile(regex), re.compile(task["drafts"][0])
    match = pattern.search if task.get("anywhere") else pattern.fullmatch
    return (
        (pattern.groups, pattern.groupindex) == (draft.groups, draft.groupindex)
        and all(map(match, task[good]))
        and not any(map(match, task[bad]))
    )


def main(binary, path, floor):
    with open(path, encoding="utf-8") as file:
        tasks = [json.loads(line) for line in file]
    first = five = unsound = 0
    for task in tasks:
        repairs = repairs_of(binary, task)
        unsound += not all(fits(task, regex, "examples", "negatives") for regex in repairs)
        solved = [fits(task, regex, "accept", "reject") for regex in repairs]
        first += any(solved[:1])
        five += any(solved)
        if not any(solved[:1]):
            print(task["id"], *task["drafts"], task["examples"], task["negatives"], *repairs[:1])
    print(f"{len(tasks)} tasks: {first} solved first, {five} among five, {unsound} unsound")
    return 0 if unsound == 0 and 100 * first >= float(floor) * len(tasks) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
