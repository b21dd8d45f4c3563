"""Finding by example, in CPU time."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import inputs
from measure import Message, Server
from report import Row, ms, target


def cpu_ms(server: Server, method: str, params: Message) -> float:
    before = server.cpu_ms()
    server.request(method, params)
    return server.cpu_ms() - before


def random_marks(lines: list[str], count: int) -> Iterator[tuple[int, int, int]]:
    rng = random.Random(1)
    for _ in range(count):
        line = rng.randrange(len(lines))
        words = lines[line].split(" ")
        index = rng.randrange(len(words))
        start = sum(len(word) + 1 for word in words[:index])
        yield line, start, start + len(words[index])


def extract_times(server: Server, lines: list[str], count: int) -> list[float]:
    return sorted(
        cpu_ms(server, "inferex/extract",
               {"lines": lines, "marks": [{"line": line, "start": start, "end": end}]})
        for line, start, end in random_marks(lines, count)
    )


def targets(binary: Path, access_log: list[str]) -> Iterator[Row]:
    with Server(binary) as server:
        for work, lines in (("access-log lines", access_log[:200]),
                            ("lines of 48 events", inputs.event_log(200, 48))):
            times = extract_times(server, lines, 200)
            p99 = times[len(times) * 99 // 100]
            yield target(f"A word of 200 {work}", "p99 16 ms",
                         f"p50 {ms(median(times))}, p99 {ms(p99)}", p99 <= 16)

        lines = access_log[:100_000]
        uri = "file:///find.log"
        server.notify("textDocument/didOpen", {"textDocument": {
            "uri": uri, "languageId": "log", "version": 1, "text": "\n".join(lines)}})
        server.request("inferex/infer", {"examples": ["1"]})
        in_editor = [
            cpu_ms(server, "inferex/find", {"uri": uri, "ranges": [{
                "start": {"line": line, "character": start},
                "end": {"line": line, "character": end}}]})
            for line, start, end in random_marks(lines, 10)
        ]
        for work, times in (("open in an editor", in_editor),
                            ("sent with the request", extract_times(server, lines, 10))):
            yield target(f"100,000 access-log lines, {work}", "100 ms",
                         f"p50 {ms(median(times))}, at most {ms(max(times))}", max(times) <= 100)
