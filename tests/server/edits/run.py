"""Edits programs at many places through the real server, and has real parsers judge the result.

Usage: run.py BINARY [unittest's arguments]
"""

import io
import json
import random
import re
import shlex
import subprocess
import sys
import unittest

from languages import all_languages
from server import Server, source

BINARY = sys.argv.pop(1)
LANGUAGES = all_languages()
# For a parser that runs as a process of its own.
MOST_PARSES = 25
# Their regex holds what some string or other must escape.
AWKWARD = ["a\"'`$x{1}/\\#@&<12", "a\"'`$x{1}/\\#@&<345"]
PLAIN = ["AB-12", "CD-345"]


def here(samples: list[str]) -> dict:
    # As parts of lines they are values, whose regex allows no line break.
    text = "".join(f"{sample} x\n" for sample in samples)
    ranges = [
        {"start": {"line": line, "character": 0}, "end": {"line": line, "character": len(sample)}}
        for line, sample in enumerate(samples)
    ]
    selection = source(text, "log", 0, 0) | {"uri": "test:log", "ranges": ranges}
    return {"purpose": "here", "samplesFrom": [selection]}


def spans(pattern: str, text: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(pattern, text)]


class Edits(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.server = Server(BINARY)
        self.addCleanup(self.server.close)

    def edits(self, text, language, places, **options):
        found = (self.server.suggest(text, language.id, *place, **options) for place in places)
        return sorted({best["edit"] for best in found if best})

    def check_values_stay(self, language, text):
        edits = self.edits(text, language, spans(r"[A-Z]{2}-\d+", text))
        cursors = [(at, at) for span in spans(r"(?m)^.*?(?=\r?$)", text) for at in span]
        # After a key or `=`, a description fills in the value.
        cursors = [(at, at) for at, _ in cursors if not text[:at].endswith("=")]
        edits += self.edits(text, language, cursors, description="3 digits")
        if language.id == "json":
            return self.assertEqual(edits, [])
        self.assertGreater(len(set(edits)), 3)
        expected = language.values(text)
        if callable(language.evaluate):
            for edit in set(edits):
                self.assertEqual(language.values(edit.applied_to(text)), expected, edit)
        else:
            # At one place, the edit of a blank line goes in before a new line does.
            for edit in sorted(set(edits), key=lambda e: (e.begin, e.text[0] in "\r\n"))[::-1]:
                text = edit.applied_to(text)
            self.assertEqual(language.values(text), expected, text)

    def test_a_new_line_anywhere_keeps_the_values(self):
        for language in LANGUAGES.values():
            with self.subTest(language.id):
                self.check_values_stay(language, language.program())

    def test_also_with_crlf_or_no_last_line_break(self):
        for name in ["python", "javascript", "ruby", "php", "lua", "yaml", "toml"]:
            language = LANGUAGES[name]
            with self.subTest(name):
                self.check_values_stay(language, language.program().replace("\n", "\r\n"))
                self.check_values_stay(language, language.program().rstrip())

    def check_parses(self, language, edits):
        self.assertGreater(len(edits), 3)
        if not callable(language.parse) and len(edits) > MOST_PARSES:
            edits = random.Random(1).sample(edits, MOST_PARSES)
        for edit in edits:
            language.judge(language.parse, edit.applied_to(language.program()))

    def test_replacing_anything_leaves_a_file_that_parses(self):
        for language in filter(lambda each: each.parse, LANGUAGES.values()):
            with self.subTest(language.id):
                text = language.program()
                ids = spans(r"[A-Z]{2}-\d+", text)
                places = ids + [(a[0], b[1]) for a, b in zip(ids, ids[1:])]
                places += spans(r".+", text) + spans(r".+\n.+", text)
                generator = random.Random(1)
                starts = generator.sample(range(len(text)), 60)
                places += [(at, min(at + generator.randint(1, 12), len(text))) for at in starts]
                self.check_parses(language, self.edits(text, language, places, purpose="replace"))

    def test_inserting_here_anywhere_leaves_a_file_that_parses(self):
        for language in filter(lambda each: each.parse, LANGUAGES.values()):
            with self.subTest(language.id):
                text = language.program()
                cursors = [(at, at) for at in random.Random(1).sample(range(len(text)), 90)]
                self.check_parses(language, self.edits(text, language, cursors, **here(AWKWARD)))

    def test_a_string_gets_exactly_the_regex(self):
        programs = {
            "python": ("print(%s)", ['"‸"', "'‸'", 'r"‸"', 'f"‸"', "rf'‸'", '"""‸"""']),
            "javascript": ("process.stdout.write(%s)", ['"‸"', "'‸'", "`‸`"]),
            "ruby": ("print(%s)", ['"‸"', "'‸'"]),
            "perl": ("print(%s);", ['"‸"', "'‸'"]),
            "lua": ("io.write(%s)", ['"‸"', "[[‸]]"]),
            "json": ("[%s]", ['"‸"']),
            "yaml": ("- %s", ['"‸"', "'‸'", "‸"]),
            "toml": ("a = %s", ['"‸"', "'‸'", "‸"]),
            "html": ("<input pattern=%s>", ['"‸"', "'‸'"]),
        }
        for name, (program, strings) in programs.items():
            for string in strings:
                for samples in [PLAIN, AWKWARD]:
                    with self.subTest(name, string=string, samples=samples):
                        at = (program % string).index("‸")
                        text = (program % string).replace("‸", "")
                        best = self.server.suggest(text, name, at, at, **here(samples))
                        value = LANGUAGES[name].values(best["edit"].applied_to(text))
                        while not isinstance(value, str):
                            value = list(value.values() if isinstance(value, dict) else value)[-1]
                        self.assertEqual(value, best["regex"])

    def test_a_regex_for_whole_lines_takes_them_as_programs_read_them(self):
        def regex(language, options):
            return self.server.suggest("", language, 0, 0, **options)["regex"]

        for line_break in ["\n", "\r\n"]:
            log = line_break.join([*PLAIN, ""])
            selection = source(log, "log", 0, len(log)) | {"uri": "test:log"}
            lines = {"purpose": "here", "samplesFrom": [selection]}
            for line in io.StringIO(log, newline=None):
                self.assertRegex(line, regex("python", lines))
            grep = ["grep", "-cE", regex("sh", lines)]
            self.assertEqual(subprocess.check_output(grep, input=log.encode()), b"2\n")
        self.assertNotRegex("AB-12\n", regex("python", here(PLAIN)))

    def test_a_described_regex_runs_where_the_cursor_was(self):
        python = 'import re\n%s\nprint(*("y" if p.search(s) else "n" for s in ["123", "1234"]))'
        script = '%s\nconsole.log(["123", "1234"].map((s) => (p.test(s) ? "y" : "n")).join(""))'
        ruby = '%s\nputs %%w[123 1234].map { |s| p.match?(s) ? "y" : "n" }.join'
        php = '<?php foreach (["123", "1234"] as $s) echo %s ? "y" : "n";'
        shell = 'for s in 123 1234; do %s && printf y || printf n; done'
        cases = [
            ("python", python, ['p = re.compile(r"‸")', "p = re.compile(‸)", "p = re.compile('‸')",
                                "q =‸\np = re.compile(q)", "p = re.compile‸()",
                                "q = ‸  # note\np = re.compile(q)",
                                "p = re.compile({'k': ‸}['k'])"]),
            ("javascript", script, ['const p = new RegExp("‸")', "const p = ‸", "const p = ‸;",
                                    "const p = /‸/", "const p = new RegExp(String.raw`‸`)",
                                    "const p = /‸/i;", "const p = Object(/‸/)"]),
            ("perl", 'print %s ? "y" : "n" for 123, 1234;', ["/‸/", "m{‸}", "$_ =~ qr/‸/"]),
            ("ruby", ruby, ["p = ‸", "p = /‸/", "p = %r{‸}", 'p = Regexp.new("‸")']),
            ("php", php, ["preg_match('‸', $s)", 'preg_match("/‸/", $s)', "preg_match(‸, $s)",
                          "preg_match('#‸#i', $s)"]),
            ("shellscript", shell, ['grep -qE "‸" <<<$s', "p=‸; grep -qE \"$p\" <<<$s",
                                    "grep -q '‸' <<<$s", "grep -qE ‸ <<<$s", "echo $s | grep -q‸ ",
                                    "[[ $s =~ ‸ ]]", '[[ $s =~ "‸" ]]']),
        ]  # fmt: skip
        for name, program, lines in cases:
            for line in lines:
                with self.subTest(name, line=line):
                    at = (program % line).index("‸")
                    text = (program % line).replace("‸", "")
                    best = self.server.suggest(text, name, at, at, description="3 digits")
                    printed = LANGUAGES[name].values(best["edit"].applied_to(text))
                    self.assertEqual("".join(printed).strip(), "yn")

    def test_a_regex_keeps_its_meaning_among_flags_delimiters_and_other_patterns(self):
        """Each program prints those of its lines that match."""
        python = "import re\nfor s in LINES.split('\\n'): re.fullmatch(%s) and print(s)"
        php = '<?php foreach (explode("\\n", LINES) as $s) if (preg_match(%s, $s)) echo "$s\\n";'
        perl = 'for (split /\\n/, LINES) { print "$_\\n" if %s }'
        bash = 'while IFS= read -r s; do %s && echo "$s"; done <<<LINES; true'
        spaced = ["ab_1 #x z9_x q_1", "c_d2 #x abc_d2 k_22x"]
        exactly = {"exactly": True}
        cases = [
            ("python", python, 'r"‸", s, re.X', spaced, {}),
            ("python", python, 'r"(?:id=)?‸", s', spaced, {}),
            ("python", python, 'r"x{0}‸$", s', ["cat", "17"], exactly),
            ("php", php, "'#‸#'", spaced, {}),
            ("php", php, "'/‸/x'", spaced, {}),
            ("php", php, "'/^‸$/'", ["cat", "17"], exactly),
            ("php", php, "'/‸/'", ["é1", "ü1", "ж1"], exactly),
            ("perl", perl, "/‸/x", spaced, {}),
            ("perl", perl, "/^‸$/", ["cat", "17"], exactly),
            ("shellscript", bash, "[[ $s =~ ‸ ]]", AWKWARD, {}),
            ("shellscript", bash, "[[ $s =~ ‸ ]]", [f"a{c}b" for c in "( \\$;]"], exactly),
            ("shellscript", bash, "grep -q '^‸$' <<<$s", ["cat", "17"], exactly),
            ("shellscript", bash, '[ -z "$(sed \'s#‸##\' <<<$s)" ]', spaced, {}),
        ]  # fmt: skip
        for name, program, line, samples, options in cases:
            with self.subTest(name, line=line, samples=samples):
                lines = "\n".join([*samples, "cat!", "!17"])
                if name == "shellscript":
                    lines = shlex.quote(lines)
                else:
                    lines = json.dumps(lines, ensure_ascii=False)
                text = (program % line).replace("LINES", lines)
                at = text.index("‸")
                text = text.replace("‸", "")
                best = self.server.suggest(text, name, at, at, **here(samples), **options)
                printed = LANGUAGES[name].values(best["edit"].applied_to(text))
                self.assertEqual(printed if name == "python" else printed.splitlines(), samples)


unittest.main()
