"""drivers.py HOST: runs the program of a host that takes more than one shell command."""

import glob
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote


def newest_node() -> str:
    """Debian 12's Node.js lacks the v flag."""
    for folder in os.get_exec_path():
        node = shutil.which("node", path=folder)
        if node and subprocess.run([node, "-e", "/a/v"], capture_output=True).returncode == 0:
            return node
    sys.exit("no Node.js here has the v flag")


def print_node() -> None:
    print(newest_node())


def html() -> None:
    """Compiles each attribute as the HTML standard tells a browser to."""
    patterns = []

    class Attributes(HTMLParser):
        def handle_starttag(self, tag, attrs):
            patterns.extend(value for _, value in attrs)

    Attributes().feed(Path("main.html").read_bytes().decode())
    script = f"""
        const probes = require("fs").readFileSync("probes", "utf8").split("\\x01");
        for (const pattern of {json.dumps(patterns)}) {{
          const regex = new RegExp(`^(?:${{pattern}})$`, "v");
          probes.forEach((probe, i) => regex.test(probe) && console.log(String(i + 1)));
          console.log("end");
        }}"""
    subprocess.run([newest_node()], input=script.encode(), check=True)


def postgresql() -> None:
    """In single-user mode, which opens no socket. It refuses to run as root."""
    programs = Path(max(glob.glob("/usr/lib/postgresql/*/bin/postgres"))).parent
    os.chmod(".", 0o777)
    quietly = {"user": "nobody" if os.geteuid() == 0 else None, "stdout": subprocess.DEVNULL}
    create = [programs / "initdb", "--no-sync", "--auth=trust", "--locale=C.UTF-8", "data"]
    subprocess.run(create, check=True, **quietly)
    run = [programs / "postgres", "--single", "-j", "-F", "-D", "data", "-c", "log_checkpoints=off"]
    subprocess.run([*run, "postgres"], input=Path("main.sql").read_bytes(), check=True, **quietly)
    print(Path("output").read_text(), end="")


def ask_nginx(probe: bytes) -> bytes:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect("nginx.socket")
        connection.sendall(f"GET /x{quote(probe, safe='')}x HTTP/1.0\r\n\r\n".encode())
        return connection.makefile("rb").read().partition(b"\r\n\r\n")[2]


def nginx() -> None:
    # As root it looks up its default group, which Debian lacks.
    user = ["-g", "user root;"] if os.geteuid() == 0 else []
    server = subprocess.Popen(["nginx", "-e", "stderr", "-p", ".", "-c", "nginx.conf", *user])
    try:
        while server.poll() is None and not Path("nginx.pid").exists():
            time.sleep(0.01)
        answers = [ask_nginx(probe) for probe in Path("probes").read_bytes().split(b"\x01")]
    finally:
        server.terminate()
        server.wait()
    for digits in zip(*answers, strict=True):
        print(*(i for i, digit in enumerate(digits, 1) if digit == ord("1")), "end", sep="\n")


if __name__ == "__main__":
    hosts = {"html": html, "postgresql": postgresql, "nginx": nginx, "node": print_node}
    hosts[sys.argv[1]]()
