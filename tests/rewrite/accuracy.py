"""Shows the first edit, and then the first wrong line, up to three in all. Python's `re` judges.

It names no held-out task, so that they stay unread.
"""

import re
import sys

from support import Pairs, Server, tasks

# Tasks solved, and solved from one pair. Each floor is a little under what is measured.
FLOORS = {"rewrites.txt": (52, 42), "rewrites-heldout.txt": (63, 33)}


def pairs_needed(server: Server, task: Pairs) -> int | None:
    lines = [before for before, _ in task]
    shown: Pairs = []
    got = lines
    while wrong := [pair for pair, line in zip(task, got) if pair[1] != line]:
        shown.append(wrong[0])
        candidates = server.rewrite(shown, lines, dialect="python")["candidates"]
        for candidate in candidates:
            regex, replacement = candidate["regex"], candidate["replacement"]
            for before, after in shown:
                assert re.sub(regex, replacement, before) == after, candidate
        if len(shown) > 3 or not candidates:
            return None
        got = [re.sub(candidates[0]["regex"], candidates[0]["replacement"], line) for line in lines]
    return len(shown)


def main() -> int:
    status = 0
    with Server() as server:
        for name, (least, least_from_one) in FLOORS.items():
            needed = [pairs_needed(server, task) for task in tasks(name).values()]
            solved, from_one = len(needed) - needed.count(None), needed.count(1)
            print(f"{name}: {solved} of {len(needed)} solved, {from_one} from one pair")
            if solved < least or from_one < least_from_one:
                print(f"  the floors are {least} and {least_from_one}")
                status = 1
    return status


sys.exit(main())
