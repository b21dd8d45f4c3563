"""Turns a unified diff into tasks for the trainer: one edit that was made on several lines of a
file, among the lines that stayed.

usage: git log -p -U12 | commits.py
"""

import difflib
import re
import sys
from collections import Counter
from collections.abc import Iterator

TOKEN = re.compile(r"\w+|\s+|.")
LEAST_LINES = 5
MOST_LINES = 150
NEAR = 12
LONGEST_LINE = 200
LONGEST_HUNK = 60
MOST_CHANGES = 3
# The same edit in further files teaches nothing new.
MOST_REPEATS = 2

Edit = tuple[tuple[str, str], ...]
Row = tuple[str, str, Edit]


def edit_between(before: str, after: str) -> Edit:
    """The tokens that differ. Empty if only spaces do, or the lines are too unlike."""
    old, new = TOKEN.findall(before), TOKEN.findall(after)
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    changes = tuple(dict.fromkeys(
        ("".join(old[a:b]), "".join(new[c:d]))
        for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"))
    is_plain = matcher.ratio() >= 0.5 and len(changes) <= MOST_CHANGES
    return changes if is_plain and any((a + b).strip() for a, b in changes) else ()


def rows_of(file: str) -> Iterator[Row]:
    removed: list[str] = []
    added: list[str] = []
    for line in file.split("\n"):
        if line.startswith(("---", "+++")):
            continue
        if line.startswith(("-", "+")):
            (removed if line[0] == "-" else added).append(line[1:])
            continue
        if len(removed) == len(added) < LONGEST_HUNK:
            for before, after in zip(removed, added):
                if len(before) < LONGEST_LINE and (edit := edit_between(before, after)):
                    yield before, after, edit
        removed, added = [], []
        if line.startswith(" ") and line.strip() and len(line) < LONGEST_LINE:
            yield line[1:], line[1:], ()


def task_for(edit: Edit, rows: list[Row]) -> dict[str, str]:
    edited = {before for before, _, made in rows if made == edit}
    pairs = [(before, after) for before, after, made in rows
             if (made == edit or not (made or before in edited))
             and before.replace("\t", "").isprintable() and not before.startswith("## ")]
    near = {j for i, (before, _) in enumerate(pairs) if before in edited
            for j in range(i - NEAR, i + NEAR + 1)}
    return dict(list(dict(pair for i, pair in enumerate(pairs) if i in near).items())[:MOST_LINES])


def main() -> None:
    seen: Counter[Edit] = Counter()
    for file in sys.stdin.buffer.read().decode(errors="replace").split("\ndiff "):
        rows = list(rows_of(file))
        for edit, _ in Counter(made for _, _, made in dict.fromkeys(rows) if made).most_common(2):
            task = task_for(edit, rows)
            if sum(before != after for before, after in task.items()) < LEAST_LINES:
                continue
            seen[edit] += 1
            if seen[edit] <= MOST_REPEATS:
                print("##", file.partition("\n")[0].rpartition("/")[2])
                for before, after in task.items():
                    print(before if before == after else f"{before} ⇒ {after}")


if __name__ == "__main__":
    main()
