#!/usr/bin/env python3
"""Prints tasks in which a simulated teacher conveys a random regex by examples and near misses.

Sets that people wrote are too few to fit the weights for selections with negatives. The teacher
has their habits: it types `abc` and `123`, shows the bounds of each count, and breaks one thing
at a time.
"""

import argparse
import json
import random
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass

MARKS = "!#%&*+=@^:;,"
ALPHABETS = {
    "[0-9]": [string.digits[1:]],
    "[a-z]": [string.ascii_lowercase],
    "[A-Z]": [string.ascii_uppercase],
    "[A-Za-z]": [string.ascii_lowercase, string.ascii_uppercase],
    "[a-z0-9]": [string.ascii_lowercase, string.digits[1:]],
    "[^0-9]": [string.ascii_lowercase, string.ascii_uppercase, MARKS],
    "[^A-Za-z]": [string.digits[1:], MARKS],
}
CLASS_ODDS = [5, 6, 6, 6, 0.5, 0.6, 0.6]
COUNTS: list[tuple[int, int | None]] = [
    (1, 1), (2, 2), (3, 3), (4, 4), (1, None), (2, None), (3, None),
    (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4),
]
COUNT_ODDS = [3, 2, 2.5, 1.5, 3, 3, 3, 1.5, 1.5, 1.5, 2, 2.5, 2.5]


@dataclass
class Part:
    atom: str
    alphabets: list[str]
    low: int
    high: int | None
    optional: bool

    def regex(self) -> str:
        body = f"{self.atom}{{{self.low},{self.high or ''}}}"
        return f"(?:{body})?" if self.optional else body


def random_part(rng: random.Random) -> Part:
    low, high = rng.choices(COUNTS, COUNT_ODDS)[0]
    optional = rng.random() < 0.13
    kind = rng.random()
    if kind < 0.1:
        pair = "".join(rng.sample(rng.choice([string.ascii_letters] * 3 + [MARKS]), 2))
        return Part(f"[{re.escape(pair)}]", list(pair), 1, 1, optional)
    if kind < 0.46:
        char = rng.choice(string.ascii_letters + string.digits)
        return Part(char, [char], low, high, optional)
    atom = rng.choices(list(ALPHABETS), CLASS_ODDS)[0]
    return Part(atom, ALPHABETS[atom], low, high, optional)


class Teacher:
    def __init__(self, parts: list[Part], rng: random.Random):
        self.parts = parts
        self.rng = rng
        self.recites = rng.random() < 0.5
        self.turns = [rng.randrange(2) for _ in parts]

    def text(self, part: Part, length: int, turn: int) -> str:
        mixes = len(part.alphabets) > 1 and length > 1 and self.rng.random() < 0.6
        start = 0 if length > 1 and self.rng.random() < 0.6 else self.rng.randrange(26)
        letters = []
        for i in range(length):
            alphabets = part.alphabets
            alphabet = self.rng.choice(alphabets) if mixes else alphabets[turn % len(alphabets)]
            recited = alphabet[(start + i) % len(alphabet)]
            letters.append(recited if self.recites else self.rng.choice(alphabet))
        return "".join(letters)

    def length(self, part: Part, turn: int) -> int:
        if part.optional and turn % 3 == 0:
            return 0
        if self.rng.random() < 0.25:
            return self.rng.randint(part.low, part.high or part.low + 2)
        if turn % 2:
            return part.low
        return part.high or part.low + self.rng.choice([0, 1, 1, 1, 2, 2, 3, 5, 8])

    def pieces(self, index: int) -> list[str]:
        return [
            self.text(part, self.length(part, index + turn), index + turn)
            for part, turn in zip(self.parts, self.turns)
        ]

    def near_misses(self) -> Iterator[str]:
        for at, part in enumerate(self.parts):
            wrong = [self.text(random_part(self.rng), part.low, 0)]
            odds = [0.35]
            for length, chance in [(part.low - 1, 0.55), (part.high and part.high + 1, 0.55)]:
                if length is not None:
                    wrong.append(self.text(part, length, 0))
                    odds.append(chance if part.low > 1 or length > 2 else chance / 3)
            for piece, chance in zip(wrong, odds):
                pieces = self.pieces(self.rng.randrange(6))
                if self.rng.random() < chance:
                    yield "".join([*pieces[:at], piece, *pieces[at + 1:]])


def task(name: str, rng: random.Random) -> dict[str, object] | None:
    parts = [random_part(rng) for _ in range(rng.choice([2, 2, 3, 3, 3]))]
    truth = "".join(part.regex() for part in parts)
    teacher = Teacher(parts, rng)
    examples = {"".join(teacher.pieces(i)) for i in range(rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 5]))}
    misses = set(teacher.near_misses())
    negatives = sorted(line for line in misses if line and not re.fullmatch(truth, line))
    if "" in examples or not negatives:
        return None
    return {"id": name, "examples": sorted(examples), "negatives": negatives, "truth": truth}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=600)
    count = parser.parse_args().count
    rng = random.Random(1)
    for index in range(count):
        while not (row := task(f"simulated-{index}", rng)):
            pass
        print(json.dumps(row))


if __name__ == "__main__":
    main()
