"""Explaining, testing and converting a typed regex."""

from collections.abc import Iterator

from inference import Bench
from measure import Server, process_ms
from report import Row, against, ms, spread

ACCESS_LINE = r'^(\S+) \S+ \S+ \[([^\]]+)\] "([A-Z]+) (\S+) [^"]*" (\d{3}) (\d+|-)'
REGEXES = {
    "a date": r"^(\d{4})-(\d{2})-(\d{2})$",
    "an access-log line": ACCESS_LINE,
    "a regex that backtracks exponentially": r"^(\w+\s?)+$",
    "a list of 2,000 words": "|".join(f"word{number}x" for number in range(2_000)),
}


def rows(bench: Bench, access_log: list[str]) -> Iterator[Row]:
    with Server(bench.binary) as server:
        for work, regex in REGEXES.items():
            params = {"regex": regex, "dialect": "python", "to": "javascript"}
            explain, convert = (server.best_ms(f"inferex/{job}", params)
                                for job in ("explain", "convert"))
            yield f"Explain {work}", f"{ms(explain)}; convert {ms(convert)}"
        if suite := bench.suites.get("python-regexes"):
            requests = ({"regex": task["regex"], "dialect": "python"} for task in suite)
            yield (f"Explain {len(suite):,} Python regexes",
                   spread(server.round_trip_ms("inferex/explain", params) for params in requests))
        text = 'name = "an ordinary string"\n' * 20_000
        document = {"uri": "file:///a.py", "languageId": "python", "version": 1, "text": text}
        server.notify("textDocument/didOpen", {"textDocument": document})
        place = {"textDocument": {"uri": "file:///a.py"},
                 "position": {"line": 10_000, "character": 12}}
        hover = server.best_ms("textDocument/hover", place)
        yield "Hover on an ordinary string", ms(hover)
    file = bench.file(access_log)
    ours = process_ms([bench.binary, "test", "--quiet", ACCESS_LINE, file])
    theirs = process_ms(["grep", "-cP", ACCESS_LINE, file])
    yield f"Test {len(access_log):,} access-log lines", against(ours, theirs, "grep")
