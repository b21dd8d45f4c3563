"""Prints tasks for finding by example, one JSON object a line. They are model-written.

usage: tasks.py fitted|unfitted [COPIES]

Every third document is never fitted on. Each copy of a document has other values.
"""

import importlib
import json
import sys

from markup import DOCUMENTS, task_of


def tasks(fitted: bool, copies: int = 1) -> list[dict[str, object]]:
    for module in ("tables", "reports", "listings", "sources", "logs"):
        importlib.import_module(module)
    chosen = [make for i, make in enumerate(DOCUMENTS) if (i % 3 != 2) == fitted]
    return [task_of(make, seed) for make in chosen for seed in range(copies)]


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in ("fitted", "unfitted"):
        sys.exit(__doc__)
    for task in tasks(sys.argv[1] == "fitted", int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        print(json.dumps(task))
