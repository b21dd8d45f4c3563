"""What the server costs while someone edits, and what an editor's user waits for."""

import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from statistics import median

from measure import Message, Server, output, timed
from report import Row, megabytes, ms

URI = "file:///bench.log"
DOCUMENT = {"textDocument": {"uri": URI}}
DOCUMENT_BYTES = 20_000_000
IDLE_S = 2
REQUEST_CANCELLED = -32800


def span(first: int, last: int) -> Message:
    return {"start": {"line": first, "character": 0}, "end": {"line": last, "character": 0}}


def idle(binary: Path) -> Row:
    with Server(binary) as server:
        server.request("inferex/infer", {"examples": ["a1", "b22"]})
        time.sleep(0.2)
        before = server.cpu_ms()
        time.sleep(IDLE_S)
        cpu, memory = server.cpu_ms() - before, server.resident_bytes()
    return "Idle server", f"{megabytes(memory)}; {ms(cpu)} of CPU in {IDLE_S} s"


def cancel_ms(server: Server, slow: Message, delay_s: float) -> float:
    request = server.start("inferex/suggest", slow)
    time.sleep(delay_s)

    def cancel() -> None:
        server.notify("$/cancelRequest", {"id": request})
        if server.reply_to(request).get("error", {}).get("code") != REQUEST_CANCELLED:
            raise RuntimeError("the inference ended too soon to be cancelled")

    return timed(cancel)


def busy_ms(server: Server, slow: Message, work: Callable[[], object]) -> float:
    request = server.start("inferex/suggest", slow)
    time.sleep(0.005)
    result = median(timed(work) for _ in range(20))
    if request in server.replies:
        raise RuntimeError("the inference ended before the measurement")
    server.reply_to(request)
    return result


def quick_requests(server: Server, line: int) -> dict[str, Callable[[], object]]:
    versions = count(2)

    def hover() -> object:
        return server.request("textDocument/hover", DOCUMENT | {"position": span(5, 5)["start"]})

    def keystroke() -> None:
        server.notify("textDocument/didChange", {
            "textDocument": {"uri": URI, "version": next(versions)},
            "contentChanges": [{"range": span(line, line), "text": "x"}]})
        hover()

    actions = DOCUMENT | {"range": span(line, line + 8), "context": {"diagnostics": []}}
    return {"Listing actions": lambda: server.request("textDocument/codeAction", actions),
            "A null hover": hover, "A keystroke and then a null hover": keystroke}


def large_document(binary: Path, access_log: list[str]) -> Iterator[Row]:
    text = "\n".join(access_log[: DOCUMENT_BYTES // 50])[:DOCUMENT_BYTES]
    lines = text.count("\n")
    slow = {"uri": URI, "ranges": [span(0, lines)], "top": 5}
    with Server(binary) as server:
        server.notify("textDocument/didOpen", {
            "textDocument": {"uri": URI, "languageId": "log", "version": 1, "text": text}})
        opened = server.last_sent
        server.request("textDocument/hover", DOCUMENT | {"position": span(5, 5)["start"]})
        yield "Opening a 20 MB file", ms(1000 * (server.last_received - opened))
        for top in (1, 5):
            params = {"uri": URI, "ranges": [span(20, 28)], "top": top}
            best = server.best_ms("inferex/suggest", params)
            yield (f"Suggestions for eight lines of a 20 MB file, `top` {top}", ms(best))
        whole = timed(lambda: server.request("inferex/suggest", slow))
        yield ("Suggestions for all of that file, `top` 5", ms(whole))
        cancels = [cancel_ms(server, slow, whole * tenths / 10_000) for tenths in range(6)]
        yield "Cancelling that", f"Slowest of {len(cancels)}: {ms(max(cancels))}"
        for work, run in quick_requests(server, lines // 2).items():
            busy, alone = busy_ms(server, slow, run), median(timed(run) for _ in range(200))
            yield f"{work} in a 20 MB file", f"{ms(alone)}; {ms(busy)} during one"


def rows(binary: Path, access_log: list[str]) -> Iterator[Row]:
    yield from large_document(binary, access_log)
    yield idle(binary)


def editors(binary: Path) -> Iterator[Row]:
    script = Path(__file__).parents[2] / "scripts/bench_editors"
    for row in output([script, binary]).splitlines():
        editor, lines, feature, millis = row.split("\t")
        yield (editor, f"{int(lines):,}", feature, ms(float(millis)))
