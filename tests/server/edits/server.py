"""The real server, asked for edits by offsets in a text."""

import json
import subprocess
from typing import NamedTuple


class Edit(NamedTuple):
    begin: int
    end: int
    text: str

    def applied_to(self, text: str) -> str:
        return text[: self.begin] + self.text + text[self.end:]


def source(text: str, language: str, begin: int, end: int) -> dict:
    def position(offset: int) -> dict:
        column = offset - text.rfind("\n", 0, offset) - 1
        return {"line": text.count("\n", 0, offset), "character": column}

    ranges = [{"start": position(begin), "end": position(end)}]
    return {"text": text, "languageId": language, "ranges": ranges}


class Server:
    def __init__(self, binary: str):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([binary, "lsp"], stdin=pipe, stdout=pipe)
        self.requests = 0
        self.request("initialize", {"capabilities": {"general": {"positionEncodings": ["utf-32"]}}})

    def close(self) -> None:
        self.process.communicate()

    def request(self, method: str, params: dict) -> dict | None:
        """None if the server refuses, as it may for bad input only."""
        self.requests += 1
        message = {"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params}
        body = json.dumps(message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        reply = json.loads(self.process.stdout.read(length))
        assert "result" in reply or reply["error"]["code"] == -32803, reply
        return reply.get("result")

    def suggest(self, text: str, language: str, begin: int, end: int, **options) -> dict | None:
        """The best candidate, with an Edit. Each request is a new document to the server."""
        params = source(text, language, begin, end) | {"uri": f"test:{self.requests}", "top": 1}
        result = self.request("inferex/suggest", params | options)
        if not result or not result["candidates"] or "refusal" in result:
            return None
        best = result["candidates"][0]
        lines = text.split("\n")
        begin, end = (
            sum(len(line) + 1 for line in lines[: at["line"]]) + at["character"]
            for at in (best["edit"]["range"]["start"], best["edit"]["range"]["end"])
        )
        return best | {"edit": Edit(begin, end, best["edit"]["newText"])}
