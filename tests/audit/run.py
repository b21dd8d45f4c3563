"""Usage: run.py BINARY [TEST...]. Formats and odd lines, with Python's `re` as the judge."""

import collections
import csv
import io
import json
import random
import re
import subprocess
import sys
import unittest
import uuid
from pathlib import Path

import invented

sys.path.append(str(Path(__file__).parents[1] / "server/edits"))
from server import Server  # noqa: E402

BINARY = sys.argv.pop(1)


def run(text, *flags):
    return subprocess.run([BINARY, "formats", *flags], input=text.encode(), capture_output=True)


def audit(text, *flags):
    done = run(text, "--json", "--dialect", "python", *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def odd_lines(result):
    return [odd["line"] for odd in result["odd"]]


def table(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


class Case(unittest.TestCase):
    def sound(self, lines):
        """Through the server, which takes the strings as they are."""
        result = SERVER.request("inferex/formats", {"lines": lines, "dialect": "python"})
        placed = odd_lines(result)
        for each in result["formats"]:
            placed += each["lines"]
            pattern = re.compile(each["regex"])
            for index in each["lines"]:
                self.assertTrue(pattern.fullmatch(lines[index]), (pattern, lines[index]))
        self.assertEqual(sorted(placed), list(range(len(lines))))
        sizes = [len(each["lines"]) for each in result["formats"]]
        self.assertEqual(sizes, sorted(sizes, reverse=True))
        return result


class Logs(Case):
    def test_most_lines_are_grouped_with_exactly_their_kind(self):
        for count, floor in (2_000, 95), (60, 91):
            shares = []
            for _, lines, kinds in invented.logs(count):
                wanted = collections.defaultdict(list)
                for index, kind in enumerate(kinds):
                    wanted[kind].append(index)
                result = self.sound(lines)
                found = [each["lines"] for each in result["formats"]]
                found += [[line] for line in odd_lines(result)]
                right = sum(len(group) for group in found if group == wanted[kinds[group[0]]])
                shares.append(100 * right / count)
            print(f"{sum(shares) / len(shares):.1f}% grouped rightly in logs of {count} lines")
            self.assertGreater(sum(shares) / len(shares), floor)

    def test_a_regex_reads_like_its_message(self):
        lines = [f"2024-03-0{n} 09:41:0{n} INFO {user} sent {n * 37} bytes to 10.0.{n}.1"
                 for n, user in enumerate(["ann", "bob", "eve", "jon", "lena"], 1)]
        self.assertEqual(
            json.loads(run("\n".join(lines), "--json").stdout)["formats"][0]["regex"],
            r"^\d{4}-\d{2}-\d{2} \d{2}:\d{2}:\d{2} INFO \w+ sent \d+ bytes to \d+\.\d+\.\d+\.\d+$")

    def test_damaged_lines_are_odd(self):
        lines = [f"2024-03-01 09:{n % 60:02}:00 INFO job {n} took {n % 7} ms" for n in range(300)]
        damaged = {40: "2024-03-01 09:4 INFO job 1 took 2 ms", 41: lines[41][:-9],
                   90: "Segmentation fault", 200: lines[200] + lines[201]}
        result = self.sound([damaged.get(n, line) for n, line in enumerate(lines)])
        self.assertEqual(odd_lines(result), sorted(damaged))

    def test_among_a_few_lines_only_the_one_cut_short_is_odd(self):
        records = [f'{{"level":"info","msg":"done","ms":{n}}}' for n in range(5)]
        requests = [f'10.0.0.{n} - - [01/Jan/2024:10:00:0{n} +0000] "{request} HTTP/1.1" 200 7 '
                    f'"-" "{agent}"' for n, (request, agent)
                    in enumerate([("GET /a", "curl/8")] * 4 + [("POST /", "Safari (iPad)")])]
        for lines, cut in (records, -1), (requests, 30):
            self.assertEqual(odd_lines(self.sound(lines + [lines[0][:cut]])), [5])

    def test_joined_logs_keep_their_own_headers(self):
        logs = [lines for name, lines, _ in invented.logs(400) if name in ("auth", "database")]
        apart = sum(len(self.sound(lines)["formats"]) for lines in logs)
        self.assertAlmostEqual(len(self.sound(logs[0] + logs[1])["formats"]), apart, delta=2)

    def test_one_rare_value_among_very_many_lines_is_matched(self):
        lines = [f"09:41:07 INFO moved by {n % 90} steps" for n in range(45_000)]
        lines[44_001] = "09:41:07 INFO moved by -1.5 steps"
        self.assertEqual(len(self.sound(lines)["formats"]), 1)

    def test_more_names_than_are_held_at_once_still_merge(self):
        dice = random.Random(3)
        lines = [f"09:41 INFO user {''.join(dice.choices('ghjklmnpqrstvwxz', k=8))} left"
                 for _ in range(50_000)] + ["09:42 INFO disk is full"]
        result = self.sound(lines)
        self.assertEqual((len(result["formats"]), odd_lines(result)), (1, [50_000]))

    def test_any_text_gets_sound_regexes(self):
        dice = random.Random(1)
        pieces = [*"aZ07 \t,;|:=.-/\\\"'()[]{}*+?$^é日😀\r\n\x1c\u00a0\u2028",
                  "INFO ", "12:00 ", "to "]
        for _ in range(150):
            shapes = [dice.choices(pieces, k=dice.randint(0, 12)) for _ in range(3)]
            self.sound(["".join(dice.choice(pieces) if dice.random() < 0.1 else piece
                                for piece in dice.choice(shapes))
                        for _ in range(dice.randint(1, 14))])


class Values(Case):
    def test_the_planted_values_are_odd_and_no_others(self):
        dice = random.Random(2)
        pick, between = dice.choice, dice.randint
        names = ["Ann Lee", "José García", "Mary Jo O'Neil", "Bo Smith-Jones", "Zoë Ng"]
        columns = [
            (lambda: f"20{between(10, 24)}-{between(1, 12):02}-{between(1, 28):02}",
             ["2023-02-29", "2024-1-5", "05-01-2024", "N/A", "", "2021-02-03 "]),
            (lambda: f"{pick(['ann', 'b.lee', 'x+1'])}@{pick(['example.com', 'a-b.co.uk'])}",
             ["bob@example", "ann at example.com", "a@@b.com"]),
            (lambda: f"{between(0, 99_999):05}", ["1234", "123456", "ABCDE"]),
            (lambda: pick(names) + pick("aeiou") + pick("lmnrs"), ["12345", "ann lee", "?"]),
            (lambda: f"{dice.uniform(1, 900):.2f}", ["12,50", "$14.00", "-3.00", "12.5"]),
            (lambda: pick(["active", "inactive", "pending"]), ["actve", "Active", "1"]),
            (lambda: str(uuid.UUID(int=dice.getrandbits(128))), [uuid.UUID(int=7**45).hex]),
            (lambda: ".".join(str(between(1, 254)) for _ in range(4)), ["999.1.1.1", "10.0.0"]),
            (lambda: "".join(dice.choices("ABCDEFGHK", k=3)) + f"-{between(1000, 9999)}",
             ["AB-1234", "ABC-123", "abc-1234", "ABC-12O4"]),
            (lambda: f"{between(0, 2**28 - 1):07x}", ["12ab34", "unknown"]),
            (lambda: f"#{between(0, 2**24 - 1):06x}", ["#fff", "red", "#12345g"]),
        ]
        for make, planted in columns:
            with self.subTest(planted):
                values = [make() for _ in range(300)] + planted
                dice.shuffle(values)
                result = self.sound(values)
                self.assertCountEqual([values[line] for line in odd_lines(result)], planted)
                self.assertEqual(len(result["formats"]), 1)

    def test_one_typo_does_not_hide_another(self):
        result = self.sound(["on", "off"] * 5 + ["On", "of"])
        self.assertEqual(odd_lines(result), [10, 11])
        self.assertIn("usual values", result["odd"][1]["label"])

    def test_a_uuid_that_looks_like_words_is_not_odd(self):
        values = [str(uuid.UUID(int=3**n)) for n in range(70, 80)]
        self.assertEqual(self.sound([*values, "af5e490b-dfba-aafa-6940-776cb540cce4"])["odd"], [])

    def test_each_common_shape_is_a_format(self):
        values = ["2024-03-01", "03/02/2024", "2024-03-03", "03/04/2024", "2024-03-05"]
        formats = self.sound(values)["formats"]
        self.assertEqual([each["lines"] for each in formats], [[0, 2, 4], [1, 3]])
        self.assertIsNone(re.fullmatch(formats[0]["regex"], values[1]))


class Tables(Case):
    rows = [["name", "note", "zip"]] + [["Lee, Ann", 'a "b"\nc; d', f"0{n}140"] for n in range(9)]
    rows[4][2] = "2140"

    def test_a_column_is_read_however_the_table_was_saved(self):
        for delimiter in ",;\t|":
            for column in "zip", "ZIP", "3":
                text = "\ufeff" + table(self.rows, delimiter=delimiter) + "\r\n\r\n"
                result = audit(text, "--column", column)
                self.assertEqual(result["column"], {"number": 3, "title": "zip"})
                self.assertEqual(odd_lines(result), [7])
                self.assertTrue(re.fullmatch(result["formats"][0]["regex"], "02140"))
        result = audit(table(self.rows, delimiter=":"), "--column", "note", "--delimiter", ":")
        self.assertTrue(re.fullmatch(result["formats"][0]["regex"], self.rows[1][1]))

    def test_what_a_spreadsheet_adds_is_skipped(self):
        result = audit("sep=;\nSales\n\nid;n\n1;5\n;\n2;6\n3;7\n", "-c", "n")
        self.assertEqual((result["formats"][0]["lines"], result["odd"]), ([4, 6, 7], []))
        self.assertTrue(re.fullmatch(result["formats"][0]["regex"], "10"))

    def test_a_padded_title_is_no_header_and_no_row(self):
        text = "Sales,,\nid,name,n\n1,Ann Lee,5\n,,\n2,Bo Berg,6\n3,Cy Fox,7\nTotal,,18\n"
        for flags in ["-c", "n"], []:
            result = audit(text, *flags)
            self.assertEqual((result["formats"][0]["lines"], result["odd"]), ([2, 4, 5], []))
        self.assertIn('the header "id,name,n"', result["summary"])
        self.assertTrue(re.fullmatch(result["formats"][0]["regex"], "4,Seán O'Neil-Smith,8"))

    def test_a_first_row_of_data_is_no_title(self):
        self.assertEqual(len(audit("1,ab\n2,cd\n3,ef\n", "-c", "2")["formats"][0]["lines"]), 3)

    def test_broken_rows_are_odd_and_swallow_no_others(self):
        text = 'id,n\n1,5\n2,"6\n3,7\n4,8,9\n5,"1"\n6,2\n'
        self.assertEqual(run(text, "-c", "n", "--odd").stdout.decode().splitlines(),
                         ['3: 2,"6  (a quote is never closed)', "5: 4,8,9  (3 cells instead of 2)"])

    def test_a_document_gives_the_cursors_column_or_the_selection(self):
        def ask(uri, start, end):
            ends = [{"line": line, "character": column} for line, column in (start, end)]
            ranges = [dict(zip(("start", "end"), ends))]
            text = table(self.rows)
            return SERVER.request("inferex/formats", {"uri": uri, "text": text, "ranges": ranges})

        self.assertEqual(odd_lines(ask("file:///a.csv", (2, 8), (2, 8))), [7])
        self.assertEqual(ask("file:///a.csv", (2, 1), (2, 1))["column"]["title"], "note")
        selected = ask("file:///a.txt", (1, 0), (5, 0))
        self.assertEqual([each["lines"] for each in selected["formats"]], [[1, 3], [2, 4]])


class CommandLine(Case):
    text = "AB-12\n\nCD-34\r\n???\nEF-56\n"

    def test_lines_keep_their_numbers(self):
        self.assertIn(b"4 lines: 1 format and 1 odd line", run(self.text).stdout)
        self.assertEqual(run(self.text, "--show", "1").stdout, b"1:AB-12\n3:CD-34\n5:EF-56\n")
        odd = run(self.text, "--odd")
        self.assertEqual((odd.stdout, odd.returncode), (b"4: ???\n", 1))
        self.assertEqual(run("AB-12\nCD-34\n", "--odd").returncode, 0)

    def test_bad_input_is_refused_by_name(self):
        for text, flags, cause in [("a,b\n1,2\n", ["-c", "z"], b'"a", "b"'),
                                   ("\n", [], b"empty"),
                                   ("a\n" + "b" * 100_001, [], b"100,000"),
                                   (self.text, ["--show", "2"], b"1 format")]:
            done = run(text, *flags)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)


SERVER = Server(BINARY)
outcome = unittest.main(exit=False).result
SERVER.close()
sys.exit(not outcome.wasSuccessful())
