"""The real server, over pipes."""

import json
import subprocess
from typing import Any

Message = dict[str, Any]


def framed(method: str, params: Message, **more: object) -> bytes:
    message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
    body = json.dumps(message, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Session:
    def __init__(self, program: str, **options: object) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program, "lsp"], stdin=pipe, stdout=pipe)
        self.ask("initialize", {"capabilities": {}, "initializationOptions": options})

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate(timeout=60)

    def ask(self, method: str, params: Message) -> Message:
        """The whole reply, with a result or an error."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(framed(method, params, id=1))
        self.process.stdin.flush()
        length = int(self.process.stdout.readline().removeprefix(b"Content-Length:"))
        assert self.process.stdout.readline() == b"\r\n"
        reply: Message = json.loads(self.process.stdout.read(length))
        return reply
