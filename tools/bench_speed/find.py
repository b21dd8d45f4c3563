"""Finding by example."""

import random
from collections.abc import Iterator
from pathlib import Path

import inputs
from measure import Server
from report import Row, spread


def random_marks(lines: list[str], count: int) -> Iterator[tuple[int, int, int]]:
    rng = random.Random(1)
    for _ in range(count):
        line = rng.randrange(len(lines))
        words = lines[line].split(" ")
        index = rng.randrange(len(words))
        start = sum(len(word) + 1 for word in words[:index])
        yield line, start, start + len(words[index])


def extract_times(server: Server, lines: list[str], count: int) -> list[float]:
    return [
        server.round_trip_ms("inferex/extract", {
            "lines": lines, "marks": [{"line": line, "start": start, "end": end}]})
        for line, start, end in random_marks(lines, count)
    ]


def rows(binary: Path, access_log: list[str]) -> Iterator[Row]:
    with Server(binary) as server:
        for work, lines in (("access-log lines", access_log[:200]),
                            ("lines of 48 events", inputs.event_log(200, 48))):
            yield f"A word of 200 {work}", spread(extract_times(server, lines, 200))

        lines = access_log[:100_000]
        uri = "file:///find.log"
        server.notify("textDocument/didOpen", {"textDocument": {
            "uri": uri, "languageId": "log", "version": 1, "text": "\n".join(lines)}})
        server.request("inferex/infer", {"examples": ["1"]})
        in_editor = [
            server.round_trip_ms("inferex/find", {"uri": uri, "ranges": [{
                "start": {"line": line, "character": start},
                "end": {"line": line, "character": end}}]})
            for line, start, end in random_marks(lines, 10)
        ]
        for work, times in (("open in an editor", in_editor),
                            ("sent with the request", extract_times(server, lines, 10))):
            yield f"100,000 access-log lines, {work}", spread(times)
