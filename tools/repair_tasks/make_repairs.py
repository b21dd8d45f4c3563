"""make_repairs.py SUITE.jsonl... > TASKS.jsonl

Makes repair tasks from suites of people's own validators, each with a `reference` regex. A task
pairs a reference with a draft that is meant for the same thing, but is wrong: one of `drafts.txt`,
which a model wrote from the description alone, another's draft, or the reference with a few slips.
It shows a few strings that the draft gets wrong, and keeps others to judge by. The output is the
same on every run.
"""

import json
import random
import re
import re._parser as parser  # type: ignore[import]
import signal
import string
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Task = dict[str, Any]
Match = Callable[[str], object]

PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " "
CATEGORIES = {"DIGIT": r"\d", "WORD": r"\w", "SPACE": r"\s",
              "NOT_DIGIT": r"\D", "NOT_WORD": r"\W", "NOT_SPACE": r"\S"}
HIDDEN = 9
SHOWN = 2
LONGEST_REGEX = 260
LONGEST_LINE = 60
MOST_FURTHER_TURNS = 8
BORROWED_DRAFTS = 2
PLAIN_GROUP = r"(?<!\\)\((?:\?:)?(?:\\.|[^()\\])*\)"
# What a first draft gets wrong, as replacements in its text.
SLIPS = [
    (r"(?<=[^\\(*+?])\?", ""), (r"(?<=[^\\])\*", "+"), (r"(?<=[^\\\[])\+", "{1,3}"),
    (r"\{\d+,(\d+)\}", r"{\1}"), (r"\{([1-9]),\d*\}", r"{\1}"), (PLAIN_GROUP + r"[?*]", ""),
    (r"(?<=[^\\])(\\[s.+$-]|\[[^]]*\]| )[?*]", ""), (r"\|(?:\\.|[^()|\\])+(?=[|)])", ""),
    (r"a-z(?=A-Z)|(?<=A-Z)a-z", ""), (r"\[(\\?[^]^\w\\])[^]\w]+\]", r"[\1]"), (r"\\w", "[a-z]"),
    (r"\[[0-2]-[1-9]\]", r"\\d"), (r"\(\?[=!][^()]*\)", ""), (r"(\\d|\[0-9\])\{4\}", r"20\\d{2}"),
]


def members(items: list[Any]) -> list[str]:
    found: set[str] = set()
    for kind, value in items:
        if kind.name == "LITERAL":
            found.add(chr(value))
        elif kind.name == "RANGE":
            found.update(map(chr, range(value[0], min(value[1], value[0] + 100) + 1)))
        elif kind.name == "CATEGORY":
            found.update(re.findall(CATEGORIES[value.name.removeprefix("CATEGORY_")], PRINTABLE))
    return sorted(set(PRINTABLE) - found if items[0][0].name == "NEGATE" else found)


def sample(tree: Any, rng: random.Random) -> str:
    """A random walk that passes over assertions, so the result may not match."""
    text = ""
    for kind, value in tree:
        if kind.name == "LITERAL":
            text += chr(value)
        elif kind.name in ("ANY", "NOT_LITERAL"):
            text += rng.choice(PRINTABLE)
        elif kind.name == "IN":
            text += rng.choice(members(value) or [""])
        elif kind.name == "BRANCH":
            text += sample(rng.choice(value[1]), rng)
        elif kind.name == "SUBPATTERN":
            text += sample(value[3], rng)
        elif kind.name.endswith("_REPEAT"):
            turns = rng.randint(value[0], min(value[1], value[0] + MOST_FURTHER_TURNS))
            text += "".join(sample(value[2], rng) for _ in range(turns))
    return text


def varied(line: str, rng: random.Random) -> str:
    """The same shape with other digits and letters, as a person might write it."""
    def other(run: re.Match[str]) -> str:
        kinds = (string.digits, string.ascii_lowercase, string.ascii_uppercase)
        kind = next(one for one in kinds if run[0][0] in one)
        size = len(run[0]) + rng.choice([0] * 6 + [-1, 1, 2])
        return run[0] if rng.random() < 0.5 else "".join(rng.choices(kind, k=max(size, 1)))
    return re.sub("[0-9]+|[a-z]+|[A-Z]+", other, line)


def damaged(line: str, rng: random.Random) -> str:
    at = rng.randrange(len(line) + 1)
    return rng.choice([line[:at], line[at:], line[:at] + rng.choice("x-. 1") + line[at:],
                       line + "12345", line[:at] + "#" + line[at + 1:]])


def broken(reference: str, rng: random.Random) -> str:
    for _ in range(rng.randint(1, 3)):
        places = [(found, text) for slip, text in SLIPS for found in re.finditer(slip, reference)]
        if places:
            found, text = rng.choice(places)
            reference = reference[: found.start()] + found.expand(text) + reference[found.end():]
    return reference


def quickly(match: Match, lines: list[str]) -> set[str]:
    """Those that match. Raises TimeoutError if the regex backtracks."""
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    try:
        return set(filter(match, lines))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def with_tests(entry: Task, everyone: list[str], rng: random.Random) -> Task:
    """Half of the entries get strings as people write them, and half random ones."""
    if "accept" in entry:
        return entry
    match = re.compile(entry["reference"]).fullmatch
    if rng.random() < 0.5:
        made = [varied(rng.choice(entry["examples"]), rng) for _ in range(200)]
    else:
        made = [sample(parser.parse(entry["reference"]), rng) for _ in range(60)]
    made = [line for line in dict.fromkeys(made) if 0 < len(line) <= LONGEST_LINE]
    bad = [damaged(rng.choice(entry["examples"]), rng) for _ in range(2)] + rng.sample(everyone, 8)
    good = quickly(match, made + bad)
    return entry | {"accept": [line for line in made if line in good][:HIDDEN + 1],
                    "reject": [line for line in bad if line and line not in good]}


def task_for(entry: Task, draft: str, name: str) -> Iterator[Task]:
    good = list(dict.fromkeys(entry["examples"] + entry["accept"]))
    bad = list(dict.fromkeys(entry["negatives"] + entry["reject"]))
    taken = quickly(re.compile(draft).fullmatch, good + bad)
    missed = [line for line in good if line not in taken][:SHOWN]
    kept = [line for line in good if line in taken][:SHOWN]
    negatives = [line for line in bad if line in taken][:SHOWN]
    accept = [line for line in good if line not in missed + kept][-HIDDEN:]
    if (missed or negatives) and len(accept) > HIDDEN // 2:
        yield {"id": name, "drafts": [draft], "examples": missed + kept, "negatives": negatives,
               "accept": accept, "reject": [line for line in bad if line not in negatives],
               "reference": entry["reference"]}


def usable(entries: list[Task]) -> Iterator[Task]:
    everyone = [line for entry in entries for line in entry["examples"] + entry["negatives"]
                if len(line) < LONGEST_LINE // 3]
    for entry in entries:
        try:
            if len(entry["reference"]) <= LONGEST_REGEX and entry["examples"]:
                yield with_tests(entry, everyone, random.Random(entry["id"]))
        except (re.error, TimeoutError):
            continue


def tasks_of(entries: list[Task]) -> Iterator[Task]:
    rows = Path(__file__).with_name("drafts.txt").read_text(encoding="utf-8").splitlines()
    written = dict(row.split(" ", 1) for row in rows)
    others = {draft: re.compile(draft).fullmatch for draft in written.values()}
    for entry in usable(entries):
        own = written.get(entry["id"])
        examples, negatives = entry["examples"], entry["negatives"]
        try:
            yield from task_for(entry, own, entry["id"]) if own else ()
            # Another's draft is about the same thing if it gets most of the listed strings right.
            near = [draft for draft, match in others.items() if draft != own
                    and len(examples) > 1 and 2 * len(quickly(match, examples)) > len(examples)
                    and not quickly(match, negatives)]
            rng = random.Random(entry["id"])
            for i, draft in enumerate(rng.sample(near, min(len(near), BORROWED_DRAFTS))):
                yield from task_for(entry, draft, f"{entry['id']}-borrowed-{i}")
            yield from task_for(entry, broken(entry["reference"], rng), f"{entry['id']}-broken")
        except (re.error, TimeoutError):
            continue


def give_up(*_: object) -> None:
    raise TimeoutError


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGVTALRM, give_up)
    suites = [Path(path).read_text(encoding="utf-8").split("\n") for path in sys.argv[1:]]
    for task in tasks_of([json.loads(line) for suite in suites for line in suite if line]):
        print(json.dumps(task))
