"""in_use.py INFEREX: runs the program's regexes the way that people do, on files and on Python."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

INFEREX = sys.argv.pop(1)
ROWS = ["AB-12", "CD-345", "EF-6789"]

# Each prints the lines of $1 that the literal $2 matches.
READERS = {
    "sh": 'eval "grep -E -e $2 $1"',
    "perl": 'perl -ne "print if \\$_ =~ $2" $1',
    "ruby": 'ruby -e "ARGF.each_line { |line| print line if line =~ $2 }" $1',
    "javascript": 'node -e "for (const x of fs.readFileSync(\'$1\', \'utf8\').split(\'\\n\'))'
    ' if ($2.test(x)) console.log(x)"',
    "python": 'python3 -c "import re\nfor x in open(\'$1\'): re.match($2, x) and print(x.strip())"',
}


def inferex(*arguments: str, lines: str = "") -> str:
    return subprocess.check_output([INFEREX, *arguments], input=lines.encode()).decode()[:-1]


class InUse(unittest.TestCase):
    def test_the_regex_for_a_file_matches_its_lines_as_programs_read_them(self):
        for ending in ["\n", "\r\n"]:
            for language, script in READERS.items():
                with self.subTest(language, ending=ending), tempfile.TemporaryDirectory() as folder:
                    literal = inferex("--literal", language, lines=ending.join(ROWS))
                    path = Path(folder, "rows")
                    path.write_bytes(ending.join([*ROWS, "AB-12 x", "", ROWS[0]]).encode())
                    found = subprocess.check_output(["bash", "-c", script, "-", path, literal])
                    self.assertEqual(found.decode().split(), [*ROWS, ROWS[0]])

    def test_a_byte_order_mark_leaves_the_regex_alone_and_is_pointed_out(self):
        def run(text, *arguments):
            return subprocess.run([INFEREX, *arguments], input=text.encode(), capture_output=True)

        rows = "\n".join(ROWS)
        marked = run("\ufeff" + rows)
        self.assertEqual(marked.stdout, run(rows).stdout)
        self.assertRegex(marked.stderr.decode(), "byte order mark.*line 1.*Save it")
        for quiet in [run(rows), run("\ufeff\n" + rows), run("\ufeff" + rows, "--values")]:
            self.assertEqual(quiet.stderr, b"")

    def test_crlf_is_pointed_out_where_no_engine_is_named(self):
        rows = "\r\n".join(ROWS).encode()
        run = subprocess.run([INFEREX], input=rows, capture_output=True)
        self.assertRegex(run.stderr.decode(), "CRLF.*--dialect javascript")

    def test_a_validator_takes_no_line_feed(self):
        for regex in [
            inferex("--dialect", "python", "--values", lines="123\n456\n"),
            inferex("--dialect", "python", "--describe", "3 digits"),
        ]:
            self.assertTrue(re.match(regex, "123"))
            self.assertFalse(re.match(regex, "123\n"))
            self.assertFalse(re.match(regex, "\u0661\u0662\u0663"))

    def test_a_file_may_be_truncated_once_it_is_read(self):
        with tempfile.TemporaryDirectory() as folder:
            log, pipe = Path(folder, "log"), Path(folder, "pipe")
            log.write_text("".join(f"line {i}\n" for i in range(50_000)))
            os.mkfifo(pipe)
            program = subprocess.Popen([INFEREX, "-n", log, pipe], stdout=subprocess.PIPE)
            # The program opens the pipe only after it has read the negatives.
            with pipe.open("w") as samples:
                log.write_text("")
                samples.write("\n".join(ROWS))
            self.assertRegex(ROWS[0], program.communicate()[0].decode().strip())
            self.assertEqual(program.returncode, 0)

    def test_an_engine_that_never_backtracks_gets_the_regex_as_it_was_said(self):
        regex = inferex("--dialect", "re2", "-d", "12 numbers separated by optional commas")
        self.assertTrue(re.match(regex, "1,2,3,4,5,6,7,8,9012"))

    def test_descriptions_that_invite_backtracking_fail_at_once(self):
        """Written as they are said, these would outlast any timeout."""
        for description, good, bad in [
            ("1 to 10 numbers separated by optional commas", "1,22,3", "1" * 200 + "x"),
            ("8 to 12 numbers separated by optional commas", "1234,5678", "1" * 200 + "x"),
            ("contains at least 10 words", "a b c d e f g h i j", "ab " * 200 + "\n"),
        ]:
            with self.subTest(description):
                regex = inferex("--dialect", "python", "--describe", description)
                self.assertTrue(re.match(regex, good))
                self.assertFalse(re.match(regex, bad))


if __name__ == "__main__":
    unittest.main()
