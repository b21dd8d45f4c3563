"""Times processes and the language server. Every time is in milliseconds."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Command = list[str | Path]
Message = dict[str, Any]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def output(command: Command, env: dict[str, str] | None = None) -> str:
    """Output goes to a pipe, since grep stops early when it writes to /dev/null."""
    done = subprocess.run(command, capture_output=True, check=True, env=env, close_fds=False)
    return done.stdout.decode().removesuffix("\n")


def process_ms(command: Command, runs: int = 3, env: dict[str, str] | None = None) -> float:
    return min(timed(lambda: output(command, env)) for _ in range(runs))


def peak_bytes(command: Command) -> int:
    """Through GNU time, since a child of this large process would inherit its peak."""
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
    return 1024 * int(done.stderr.split()[-1])


class Server:
    """A blocking client of `inferex lsp`."""

    def __init__(self, binary: Path) -> None:
        self.process = subprocess.Popen(
            [binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.last_id = 0
        self.last_sent = self.last_received = 0.0
        self.replies: dict[int, Message] = {}
        self.request("initialize", {"processId": None, "rootUri": None, "capabilities": {}})
        self.notify("initialized", {})

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate(timeout=10)

    def notify(self, method: str, params: object, **more: object) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        frame = b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
        self.last_sent = time.perf_counter()
        self.process.stdin.write(frame)
        self.process.stdin.flush()

    def start(self, method: str, params: object) -> int:
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        return self.last_id

    def reply_to(self, request_id: int) -> Message:
        assert self.process.stdout
        while request_id not in self.replies:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            body = self.process.stdout.read(length)
            self.last_received = time.perf_counter()
            message = json.loads(body)
            if "method" not in message:
                self.replies[message["id"]] = message
        return self.replies.pop(request_id)

    def request(self, method: str, params: object) -> Any:
        reply = self.reply_to(self.start(method, params))
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']['message']}")
        return reply["result"]

    def round_trip_ms(self, method: str, params: object) -> float:
        """From the request's first byte to the reply's last, so without Python's own JSON."""
        self.request(method, params)
        return 1000 * (self.last_received - self.last_sent)

    def best_ms(self, method: str, params: object) -> float:
        return min(self.round_trip_ms(method, params) for _ in range(3))

    def infer_ms(self, params: Message) -> float:
        return self.round_trip_ms("inferex/infer", params)

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def cpu_ms(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6
