"""answers.py PROGRAM OTHER: two builds must give the same replies to the same requests.

Each system's logarithms round in their own way, so costs and probabilities need only be close.
"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from session import Message, Session

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests/audit"), str(ROOT / "tools/train_extract")]
from invented import logs  # noqa: E402
from tasks import tasks as extraction_tasks  # noqa: E402
from user import params_for  # noqa: E402

DIALECTS = ["javascript", "python", "pcre", "re2", "java", "ere", "vim"]
TOLERANCE = 1e-4


def rows(*patterns: str, every: int = 1) -> list[Message]:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()][::every]


def only(row: Message, *keys: str) -> Message:
    return {key: row[key] for key in keys if key in row}


def requests() -> Iterator[tuple[str, str, Message]]:
    """The feature, the method and the parameters of each."""
    selections = rows("tests/data/selections-tuning-?.jsonl", "tests/data/written-?.jsonl", every=8)
    for index, row in enumerate(selections):
        manner = {"dialect": DIALECTS[index % len(DIALECTS)], "namedGroups": index % 3 == 0}
        params = only(row, "examples", "negatives") | manner | {"ask": index % 2 == 0}
        yield "infer", "inferex/infer", params
    for row in rows("tests/data/teaching.jsonl", every=5):
        yield "paper", "inferex/infer", only(row, "examples") | {"grammar": "paper"}
    for row in rows("tools/train_english/data/*notes.jsonl",
                    "tools/train_english/data/written_comments.jsonl", every=4):
        yield "English", "inferex/infer", only(row, "description", "examples")
    for task in extraction_tasks(fitted=True)[:80]:
        for spans in list(task["fields"].values())[:2]:
            yield "extract", "inferex/extract", params_for(task["lines"], [min(spans)], [])
    for block in (ROOT / "tests/data/rewrites.txt").read_text(encoding="utf-8").split("## ")[1:]:
        edits = [line.split(" ⇒ ") for line in block.splitlines()[1:]]
        pairs = [{"before": edit[0], "after": edit[1]} for edit in edits if len(edit) == 2]
        for count in (1, 2):
            params = {"pairs": pairs[:count], "lines": [edit[0] for edit in edits]}
            yield "rewrite", "inferex/rewrite", params
    for _, lines, _ in logs(300):
        yield "formats", "inferex/formats", {"lines": lines}
    for row in selections[::10]:
        lines = row["examples"] + row["accept"] + row["reject"][:1]
        yield "formats", "inferex/formats", {"lines": lines}
    for row in selections[::4]:
        yield "explain", "inferex/explain", {"regex": row["reference"], "dialect": "python"}
    for row in rows("tests/data/repairs.jsonl")[1::2]:
        params = only(row, "examples", "negatives", "drafts") | {"dialect": "python"}
        yield "repair", "inferex/infer", params


def difference(ours: object, theirs: object, place: str = "") -> str | None:
    """Where two JSON values first differ."""
    if isinstance(ours, list) and isinstance(theirs, list):
        return difference(dict(enumerate(ours)), dict(enumerate(theirs)), place)
    if isinstance(ours, dict) and isinstance(theirs, dict):
        found = (difference(ours.get(k), theirs.get(k), f"{place}/{k}") for k in ours | theirs)
        return next(filter(None, found), None)
    if isinstance(ours, float) and isinstance(theirs, float):
        if math.isclose(ours, theirs, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            return None
    return None if ours == theirs else f"{place}: {ours!r:.200} and {theirs!r:.200}"


def main() -> int:
    asked, answered, alike = Counter[str](), Counter[str](), Counter[str]()
    with Session(sys.argv[1]) as first, Session(sys.argv[2]) as second:
        for feature, method, params in requests():
            reply = first.ask(method, params)
            found = difference(reply, second.ask(method, params))
            asked[feature] += 1
            answered[feature] += "result" in reply
            alike[feature] += found is None
            if found:
                print(f"{method} {json.dumps(params):.300}\n  {found}")
    for feature, count in asked.items():
        print(f"{feature}: {alike[feature]} of {count} alike; {answered[feature]} have a result")
    # Two builds that refuse everything would be alike too.
    return int(alike != asked or any(answered[key] < 0.9 * asked[key] for key in asked))


if __name__ == "__main__":
    sys.exit(main())
