"""The real server, and the tasks of tests/data."""

import json
import subprocess
import sys
from pathlib import Path

BINARY = str(Path(sys.argv[1]).resolve())
DATA = Path(__file__).parent.parent / "data"
Pairs = list[tuple[str, str]]


class Server:
    def __init__(self, **options):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([BINARY, "lsp"], stdin=pipe, stdout=pipe)
        self.request("initialize", {"capabilities": {}, "initializationOptions": options})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def notify(self, method: str, params: dict, **more) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method: str, params: dict):
        """The result, or the error."""
        self.notify(method, params, id=1)
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        reply = json.loads(self.process.stdout.read(length))
        return reply["result"] if "result" in reply else reply["error"]

    def rewrite(self, pairs: Pairs, lines: list[str], **options) -> dict:
        named = [{"before": before, "after": after} for before, after in pairs]
        return self.request("inferex/rewrite", {"pairs": named, "lines": lines, **options})


def tasks(name: str) -> dict[str, Pairs]:
    found: dict[str, Pairs] = {}
    for line in (DATA / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            pairs = found[line[3:]] = []
        else:
            before, arrow, after = line.partition(" ⇒ ")
            pairs.append((before, after if arrow else before))
    return found
