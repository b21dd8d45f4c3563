"""The command line and the two requests, as people use them."""

import os
import random
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import BINARY, Server, tasks

DATES = ["id,day", "1,03/14/2024", "", "2,11/02/2023", "3,12/31/1999"]
ISO = ["id,day", "1,2024-03-14", "", "2,2023-11-02", "3,1999-12-31"]
EDIT = ["--from", "03/14/2024", "--to", "2024-03-14"]


def inferex(*arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess:
    return subprocess.run([BINARY, "rewrite", *arguments], input=stdin, capture_output=True)


def saved_forms(lines: list[str]) -> list[bytes]:
    text = "\n".join(lines)
    crlf = text.replace("\n", "\r\n")
    forms = [text + "\n", text, crlf + "\r\n", crlf, "\ufeff" + crlf + "\r\n",
             crlf.replace("\r", "", 1)]
    return [form.encode() for form in forms]


class CommandLine(unittest.TestCase):
    def setUp(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.enterContext(tempfile.TemporaryDirectory()))

    def test_sed_and_patch_keep_how_a_file_was_saved(self):
        names = ["Ada King", "", "Jan de Wit", "Al Ng"]
        turned = ["King, Ada", "", "Wit, Jan de", "Ng, Al"]
        file = Path("my file.txt")
        for before, after in zip(saved_forms(names), saved_forms(turned)):
            file.write_bytes(before)
            edit = ["--from", "Jan de Wit", "--to", "Wit, Jan de", str(file)]
            sed = subprocess.run(inferex(*edit).stdout, shell=True, input=before,
                                 capture_output=True)
            self.assertEqual(sed.stdout, after)
            diff = inferex("--diff", *edit).stdout
            self.assertEqual(file.read_bytes(), before)
            subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=diff, check=True)
            self.assertEqual(file.read_bytes(), after)

    def test_a_diff_of_scattered_changes_applies(self):
        rng = random.Random(1)
        rows = [rng.choice([1, 3, 4] + [0, 2] * 6) for _ in range(300)]
        file = Path("a.csv")
        file.write_text("".join(DATES[row] + "\n" for row in rows))
        diff = inferex(*EDIT, "--diff", "a.csv").stdout
        subprocess.run(["git", "apply", "-p0"], input=diff, check=True)
        self.assertEqual(file.read_text().splitlines(), [ISO[row] for row in rows])

    def test_the_diff_for_an_edited_copy_finishes_it(self):
        file = Path("a.csv")
        file.write_text("\n".join(ISO[:2] + DATES[2:]))
        diff = inferex("--edited", "a.csv", "--diff", stdin="\n".join(DATES).encode()).stdout
        subprocess.run(["git", "apply", "-p0"], input=diff, check=True)
        self.assertEqual(file.read_text().split("\n"), ISO)

    def test_an_edit_is_generalised_without_a_file(self):
        done = inferex("--from", "assertEquals(a, b)", "--to", "assert a == b",
                       "--dialect", "python")
        regex, replacement = done.stdout.decode().splitlines()
        self.assertEqual(re.sub(regex, replacement, "  assertEquals(total, n)"),
                         "  assert total == n")

    def test_a_part_of_a_line_keeps_its_context_and_gets_no_anchor(self):
        for edit, lines, result in [
            (("1,50", "1.50"), "Prices, Q1\ntea 1,50 kg\n2,25 in",
             "Prices, Q1\ntea 1.50 kg\n2.25 in"),
            (("def f(x):", "def f(x) -> int:"), "  def f(x):\n  if g(y):\n  def h():",
             "  def f(x) -> int:\n  if g(y):\n  def h() -> int:"),
            (('"user":"ann"', '"user":"***"'), '{"user":"ann","do":"x"}\n{"by":"ann","user":"bo"}',
             '{"user":"***","do":"x"}\n{"by":"ann","user":"***"}'),
            (("10.0.0.1", "10.0.0.x"), "from 10.0.0.1 try 1\nv2.1 up\nfrom 10.0.0.17 try 2",
             "from 10.0.0.x try 1\nv2.1 up\nfrom 10.0.0.x try 2"),
        ]:
            sed = inferex("--from", edit[0], "--to", edit[1], stdin=lines.encode()).stdout
            done = subprocess.run(sed, shell=True, input=lines.encode(), capture_output=True)
            self.assertEqual(done.stdout.decode(), result)

    def test_refusals_name_their_cause(self):
        for arguments, status, message in [
            (["--from", "one", "--to", "1", "--from", "two", "--to", "2"], 1, 'into "2"'),
            (["--from", "ab", "--to", "AB", "--from", "cd", "--to", "CD", "--for", "go"], 1,
             "case"),
            (["--from", "a", "--to", "b", "--keep", "a"], 2, "cannot become both"),
            (["--from", "a", "--to", "a"], 2, "no edit"),
            (["--from", "a", "--to", "a\nb"], 2, "one line"),
            (["--from", "a" * 2001, "--to", "b"], 2, "2,000 bytes"),
            (["--from", "a"], 2, "--to"),
            ([*EDIT, "--for", "cobol"], 2, "sed, vim, vscode"),
            ([*EDIT, "absent.txt"], 2, "absent.txt"),
        ]:
            done = inferex(*arguments)
            self.assertEqual((done.returncode, done.stdout), (status, b""), arguments)
            self.assertIn(message, done.stderr.decode())


class Corrections(unittest.TestCase):
    def test_an_answer_does_not_depend_on_earlier_requests(self):
        with Server() as warm:
            for task in list(tasks("rewrites.txt").values())[::4]:
                lines = [before for before, _ in task]
                pairs = sorted(task, key=lambda pair: pair[0] == pair[1])[:3]
                answers = [warm.rewrite(pairs[:count], lines) for count in (1, 2, 3)]
                with Server() as cold:
                    self.assertEqual(cold.rewrite(pairs, lines), answers[-1])


class Repeating(unittest.TestCase):
    def open(self, lines: list[str], line_end: str = "\n"):
        self.server = self.enterContext(Server(client={"repeatCommand": "repeat"}))
        self.lines, self.version = list(lines), 0
        document = {"uri": "file:///a.py", "languageId": "python", "version": 0}
        text = line_end.join(lines) + line_end
        self.server.notify("textDocument/didOpen", {"textDocument": document | {"text": text}})

    def change(self, *edits: tuple[int, int, int, str]):
        """One keystroke, as (line, start, end, text) for each cursor. The text is ASCII."""
        changes = []
        for line, start, end, text in edits:
            changes.append({"text": text, "range": {"start": {"line": line, "character": start},
                                                    "end": {"line": line, "character": end}}})
            old = self.lines[line]
            self.lines[line:line + 1] = (old[:start] + text + old[end:]).split("\n")
        self.version += 1
        document = {"uri": "file:///a.py", "version": self.version}
        self.server.notify("textDocument/didChange",
                           {"textDocument": document, "contentChanges": changes})

    def retype(self, line: int, text: str):
        self.change((line, 0, len(self.lines[line]), ""))
        for column, character in enumerate(text):
            self.change((line, column, column, character))

    def repeat(self, **options) -> dict:
        return self.server.request("inferex/repeat", {"uri": "file:///a.py", **options})

    def apply(self, result: dict) -> list[str]:
        ranges = [(edit["range"]["start"], edit["range"]["end"], edit["newText"])
                  for edit in result["edits"]]
        self.change(*[(start["line"], start["character"], end["character"], text)
                      for start, end, text in ranges])
        return self.lines

    def test_typing_is_one_edit(self):
        for line_end in ("\n", "\r\n"):
            self.open(DATES, line_end)
            self.retype(1, ISO[1])
            result = self.repeat(forms=True)
            self.assertEqual(result["summary"], "Repeat the edit of line 2 on 2 other lines")
            self.assertEqual([form["title"] for form in result["forms"]],
                             ["Python", "sed", "Vim", "VS Code", "Perl"])
            self.assertEqual(self.apply(result), ISO)

    def test_edits_are_followed_past_new_lines(self):
        self.open(DATES)
        self.retype(3, ISO[3])
        self.change((0, 0, 0, "a\nb\n"))
        self.assertEqual(self.apply(self.repeat()), ["a", "b", *ISO])

    def test_an_unrelated_earlier_edit_is_left_out_and_named(self):
        self.open(DATES)
        self.retype(0, "number,date")
        self.retype(1, ISO[1])
        result = self.repeat()
        self.assertIn("lines 1 and 2", result["notes"][0])
        self.assertEqual(self.apply(result), ["number,date", *ISO[1:]])

    def test_two_cursors_make_two_examples(self):
        self.open(["a = 1", "bb = 2", "c = 3"])
        for column, character in enumerate("let "):
            self.change((1, column, column, character), (0, column, column, character))
        self.assertEqual(self.apply(self.repeat()), ["let a = 1", "let bb = 2", "let c = 3"])

    def test_a_second_edit_follows_an_applied_one(self):
        self.open(DATES)
        self.retype(1, ISO[1])
        self.apply(self.repeat())
        self.retype(1, "1;2024-03-14")
        self.assertEqual(self.apply(self.repeat(keep=[0]))[3:], ["2;2023-11-02", "3;1999-12-31"])

    def test_a_kept_line_teaches_and_a_twin_of_it_is_spared(self):
        self.open(["f(db)", "g(db)", "x.db = 1", "y.db = 2", "h(db)", "f(db)"])
        self.retype(0, "f(store)")
        self.assertEqual([change["line"] for change in self.repeat(keep=[2])["changes"]], [1, 4, 5])
        result = self.repeat(keep=[5])
        self.assertNotIn(5, [change["line"] for change in result["changes"]])
        self.assertIn("only applying", result["notes"][0])

    def test_a_selection_limits_the_changes(self):
        self.open(DATES)
        self.retype(1, ISO[1])
        rows = {"start": {"line": 0, "character": 0}, "end": {"line": 4, "character": 0}}
        self.assertEqual(self.apply(self.repeat(ranges=[rows])), ISO[:4] + DATES[4:])

    def test_an_earlier_text_stands_in_for_the_history(self):
        self.open(ISO[:2] + DATES[2:])
        self.assertTrue(self.repeat()["noEdit"])
        self.assertEqual(self.apply(self.repeat(earlier="\r\n".join(DATES))), ISO)

    def test_many_changes_come_as_one_edit(self):
        self.open(["é," + DATES[1], DATES[1]] + DATES[3:] * 1500)
        self.retype(1, ISO[1])
        result = self.repeat()
        self.assertEqual((result["count"], len(result["changes"])), (3001, 1000))
        self.assertEqual(result["edits"], [{
            "range": {"start": {"line": 0, "character": 0}, "end": {"line": 3001, "character": 12}},
            "newText": "\n".join(["é," + ISO[1], ISO[1]] + ISO[3:] * 1500)}])

    def test_an_edit_that_fits_nothing_else_is_refused(self):
        self.open(["def main():", "    colour = pick()", "    return 0"])
        self.retype(1, "    color = pick()")
        self.assertIn("fits no other line", self.repeat()["refusal"])

    def test_the_action_is_offered_only_when_asked_on_the_edited_line(self):
        self.open(DATES)
        self.retype(1, ISO[1])
        for line, trigger, offered in [(1, 1, True), (1, 2, False), (3, 1, False)]:
            cursor = {"line": line, "character": 1}
            actions = self.server.request("textDocument/codeAction", {
                "textDocument": {"uri": "file:///a.py"}, "range": {"start": cursor, "end": cursor},
                "context": {"triggerKind": trigger}})
            self.assertEqual("repeat" in [action["command"] for action in actions], offered)


unittest.main(argv=sys.argv[:1])
