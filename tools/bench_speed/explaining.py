"""Explaining, testing and converting a typed regex. The server's times are CPU times."""

from collections.abc import Iterator

from inference import Bench
from measure import Server, process_ms
from report import Row, against, ms, target

ACCESS_LINE = r'^(\S+) \S+ \S+ \[([^\]]+)\] "([A-Z]+) (\S+) [^"]*" (\d{3}) (\d+|-)'
REGEXES = {
    "a date": r"^(\d{4})-(\d{2})-(\d{2})$",
    "an access-log line": ACCESS_LINE,
    "a regex that backtracks exponentially": r"^(\w+\s?)+$",
    "a list of 2,000 words": "|".join(f"word{number}x" for number in range(2_000)),
}


def cpu_ms(server: Server, method: str, params: object) -> float:
    before = server.cpu_ms()
    server.request(method, params)
    return server.cpu_ms() - before


def targets(bench: Bench, access_log: list[str]) -> Iterator[Row]:
    with Server(bench.binary) as server:
        for work, regex in REGEXES.items():
            params = {"regex": regex, "dialect": "python", "to": "javascript"}
            explain, convert = (min(cpu_ms(server, f"inferex/{job}", params) for _ in range(5))
                                for job in ("explain", "convert"))
            limit = 5 if len(regex) < 1_000 else 100
            yield target(f"Explain {work}", f"{limit} ms",
                         f"{ms(explain)}; convert {ms(convert)}", explain <= limit)
        if suite := bench.suites.get("python-regexes"):
            requests = ({"regex": task["regex"], "dialect": "python"} for task in suite)
            times = sorted(cpu_ms(server, "inferex/explain", params) for params in requests)
            median, p99 = times[len(times) // 2], times[len(times) * 99 // 100]
            yield target(f"Explain {len(times):,} Python regexes", "p99 5 ms",
                         f"median {ms(median)}, p99 {ms(p99)}, most {ms(times[-1])}", p99 <= 5)
        text = 'name = "an ordinary string"\n' * 20_000
        document = {"uri": "file:///a.py", "languageId": "python", "version": 1, "text": text}
        server.notify("textDocument/didOpen", {"textDocument": document})
        place = {"textDocument": {"uri": "file:///a.py"},
                 "position": {"line": 10_000, "character": 12}}
        hover = min(cpu_ms(server, "textDocument/hover", place) for _ in range(5))
        yield target("Hover on an ordinary string", "1 ms", ms(hover), hover <= 1)
    file = bench.file(access_log)
    ours = process_ms([bench.binary, "test", "--quiet", ACCESS_LINE, file])
    theirs = process_ms(["grep", "-cP", ACCESS_LINE, file])
    yield target(f"Test {len(access_log):,} access-log lines", "Within 4 times `grep -cP`",
                 against(ours, theirs, "grep"), ours <= 4 * theirs)
