"""streams.py PROGRAM: what systems do differently with bytes, names, arguments and terminals."""

import json
import os
import pty
import select
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from session import Session, framed

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
TICKETS = b"AB-12\nCD-345\nEF-6789\n"
# No code page but UTF-8 has all of these.
FOREIGN = "zażółć Ωμέγα 日本語 😀"


def output(*arguments: str, given: bytes = b"", status: int = 0) -> bytes:
    done = subprocess.run([PROGRAM, *arguments], input=given, capture_output=True, timeout=120)
    assert done.returncode == status, done
    return done.stdout if status == 0 else done.stderr


class Streams(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def test_lines_end_in_a_line_feed_alone(self) -> None:
        self.assertEqual(output("--exactly", given=b"ab\r\n"), b"^ab$\n")
        self.assertNotIn(b"\r", output("--help") + output("--nope", status=2))

    def test_control_z_is_a_character(self) -> None:
        lines = b"a\x1ab\nlast\n"
        Path("lines").write_bytes(lines)
        self.assertIn(b"last", output("--exactly", given=lines))
        self.assertIn(b"last", output("--exactly", "lines"))

    def test_a_diff_keeps_each_line_ending(self) -> None:
        lines = b"old(1)\r\nold(2)\r\n"
        Path("lines").write_bytes(lines)
        edit = ["rewrite", "--from", "old(1)", "--to", "new(1)", "--diff"]
        self.assertIn(b"+new(2)\r\n", output(*edit, "lines"))
        self.assertIn(b"+new(2)\r\n", output(*edit, given=lines))

    def test_a_path_may_be_in_any_script(self) -> None:
        path = Path(FOREIGN, FOREIGN + ".log")
        path.parent.mkdir()
        path.write_bytes(TICKETS)
        self.assertEqual(output(str(path)), output(given=TICKETS))
        self.assertIn(f"{FOREIGN}.txt: No such".encode(), output(FOREIGN + ".txt", status=2))
        self.assertIn(b"directory", output(FOREIGN, status=2))

    def test_a_log_file_may_be_in_any_script(self) -> None:
        with Session(PROGRAM, logFile=FOREIGN + ".log", logLevel="info"):
            pass
        self.assertIn(b"positions in", Path(FOREIGN + ".log").read_bytes())

    def test_an_argument_arrives_as_it_was_given(self) -> None:
        Path("a.txt").touch()
        for value in [FOREIGN, "*.txt", "?.txt", 'say "a b"', "“a” − ½", "C:\\a b\\", "/api/v1"]:
            found = output("extract", "--values", value, given=f"<{value}>\n".encode())
            self.assertEqual(found.decode(), value + "\n")

    def test_a_large_file_is_read_from_where_its_reader_stopped(self) -> None:
        skipped = b"\xff is not text\n"
        lines = b"".join(b"id-%07d\r\n" % number for number in range(250_000)) + b"last"
        Path("lines").write_bytes(lines)
        Path("more").write_bytes(skipped + lines)
        odd = output("formats", "--json", "lines")
        self.assertEqual(len(json.loads(odd)["formats"][0]["lines"]), 250_000)
        with open("more", "rb", buffering=0) as file:
            file.seek(len(skipped))
            rest = subprocess.check_output([PROGRAM, "formats", "--json"], stdin=file)
        self.assertEqual(rest, odd)

    def test_the_server_reads_a_file_and_writes_one(self) -> None:
        Path("in").write_bytes(framed("initialize", {"capabilities": {}}, id=1)
                               + framed("shutdown", {}, id=2))
        with open("in", "rb") as given, open("out", "wb") as written:
            subprocess.run([PROGRAM, "lsp"], stdin=given, stdout=written, check=True, timeout=120)
        self.assertEqual(Path("out").read_bytes().count(b"\r\n\r\n{"), 2)

    def test_the_deepest_regex_fits_the_stack_of_each_thread(self) -> None:
        def nested(depth: int) -> dict[str, str]:
            return {"regex": "(a|b" * depth + ")?" * depth}

        with Session(PROGRAM) as session:
            for depth in (40, 90, 190, 240, 900):
                self.assertEqual(session.ask("inferex/explain", nested(depth))["id"], 1)

    def test_samples_may_be_typed(self) -> None:
        child, terminal = pty.fork()
        if child == 0:
            subprocess.run(["stty", "susp", "undef"])  # so that Ctrl-Z reaches Wine
            os.dup2(os.open("out", os.O_WRONLY | os.O_CREAT), 1)
            os.execv(PROGRAM, [PROGRAM, "--exactly", "--explain"])

        self.addCleanup(os.close, terminal)
        shown = b""
        while b"--help" not in shown:
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 4096)
        end = b"\x04" if b"Ctrl-D" in shown else b"\x1a"
        os.write(terminal, "größe\r".encode())
        # Wine may miss keys that come before its first read.
        for _ in range(600):
            if b"the text" in shown:
                break
            os.write(terminal, end)
            time.sleep(0.1)
            if select.select([terminal], [], [], 0)[0]:
                shown += os.read(terminal, 4096)
        self.assertIn('the text "größe"'.encode(), shown)
        self.assertEqual(os.waitpid(child, 0)[1], 0)
        self.assertEqual(Path("out").read_bytes().decode(), "^größe$\n")


if __name__ == "__main__":
    unittest.main()
