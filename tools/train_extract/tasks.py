"""Prints tasks for finding by example, one JSON object a line. They are model-written.

usage: tasks.py fitted|unfitted [COPIES]

Every third document is never fitted on. Each copy of a document has other values.
"""

import importlib
import json
import re
import sys
from pathlib import Path

from markup import DOCUMENTS, f, task_from, task_of

# A snippet has one field, and a document about this many.
SNIPPET_WEIGHT = 4


def snippets(fitted: bool) -> list[dict[str, object]]:
    """Short texts, in which the values stand between « and »."""
    texts = Path(__file__).with_name("snippets.txt").read_text(encoding="utf-8").split("\n--\n")
    return [
        task_from(f"snippet-{i}", re.sub("«(.*?)»", f("value", r"\1"), text).splitlines())
        for i, text in enumerate(texts)
        if (i % 3 != 2) == fitted
    ]


def tasks(fitted: bool, copies: int = 1) -> list[dict[str, object]]:
    for module in ("tables", "reports", "listings", "sources", "logs"):
        importlib.import_module(module)
    chosen = [make for i, make in enumerate(DOCUMENTS) if (i % 3 != 2) == fitted]
    made = [task_of(make, seed) for make in chosen for seed in range(copies)]
    return made + snippets(fitted) * (SNIPPET_WEIGHT * copies if fitted else 1)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in ("fitted", "unfitted"):
        sys.exit(__doc__)
    for task in tasks(sys.argv[1] == "fitted", int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        print(json.dumps(task))
