"""Repeating an edit."""

import random
from collections.abc import Iterator
from pathlib import Path

from measure import Server
from report import Row, ms


def edits(count: int) -> Iterator[tuple[str, list[str], str]]:
    """What it is, the lines, and what the first of them becomes."""
    rng = random.Random(1)

    def word() -> str:
        return "".join(rng.choices("abcdefghilmnoprstu", k=rng.randint(3, 9)))

    rows = [f"{n},{word()},{rng.randint(1, 12):02}/{rng.randint(1, 28):02}/"
            f"{rng.randint(1990, 2030)}"
            for n in range(count)]
    yield "a date in every row", ["0,ann,03/14/2024", *rows[1:]], "0,ann,2024-03-14"
    names = [f"{word().title()} {word().title()}" for _ in range(count)]
    yield "a name in every row", ["Ada King", *names[1:]], "King, Ada"
    code = [f"    {word() if n % 20 else 'assertEquals'}({word()}, {word()}.{word()})"
            for n in range(count)]
    yield "a call in code", ["    assertEquals(a, b)", *code[1:]], "    assert a == b"


def rows_for(server: Server, work: str, lines: list[str], after: str) -> Row:
    params = {"pairs": [{"before": lines[0], "after": after}], "lines": lines}
    alone = server.best_ms("inferex/rewrite", params)
    document = {"uri": "bench:rewrite", "version": 1}
    server.notify("textDocument/didOpen", {"textDocument": document | {"text": "\n".join(lines)}})
    first = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": len(lines[0])}}
    server.notify("textDocument/didChange",
                  {"textDocument": document, "contentChanges": [{"range": first, "text": after}]})
    if server.request("inferex/repeat", document)["count"] < len(lines) // 20 - 1:
        raise RuntimeError(f"{work}: too few lines change")
    shown = server.best_ms("inferex/repeat", document)
    return f"{len(lines):,} lines, {work}", f"{ms(alone)}; the preview and edits {ms(shown)}"


def rows(binary: Path) -> Iterator[Row]:
    with Server(binary) as server:
        for count in (200, 100_000):
            for work, lines, after in edits(count):
                yield rows_for(server, work, lines, after)
