"""run.py INFEREX: finding by example, through the server and the command line."""

import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from engines import ENGINES, run
from measure import Server
from tasks import tasks
from user import params_for, solve

INFEREX = Path(sys.argv.pop(1))
LOG = """10:00 login user=alice from 10.0.0.1 took 12ms
10:02 login user=bob.b from 10.0.0.22 took 7ms

10:05 idle
10:09 test user=nobody from 127.0.0.1 took 130ms
10:11 login user=carol from 10.0.0.7 took 9ms
"""

# «A mark», ‹an unmark›, and the regex that an expert would write.
CASES = [
    (r"user=(\S+)", "10:00 login user=«alice» ok", "10:02 logout user=bob late", "10:03 idle"),
    (r"\buser=(\S+)", "a user=«alice»", "b superuser=root", "user=bob"),
    (r"user=(\S+)", "user=«alice»"),
    (
        r"\b[A-Z]+-\d+\b",
        "see «INFRA-1234» today",
        "«OPS-7» and DB-55, not x9A-1b",
        "fixed WEB-12345.",
    ),
    (r'"name": "([^"]+)"', '{"id": 1, "name": "«Ann Lee»"}', '{"name": "Bo", "city": "Rome"}'),
    (r"^(?:[^,]*,){2}([^,]+)", "1,Ann,«New York»,US", "2,,Rome,IT", "3,Cy,,FR", "4,Di,Oslo,NO"),
    (r"^(?:\S+\s+){2}(\S+)", "a 1 «x-1» p q", "bb  22 yy r", "c 3 z.z s t u"),
    (r"\[(\d+)\]", "Jan 1 sshd[«12»]: up 5", "Jan 2 my cron[3456]: ran"),
    (r"took (\d+)", "a took «12» ms", "b c took 7 ms", "d 3 waited 9 s"),
    (r'"ms":\s*([^,}]+)', '{"a":"x","ms":«12»}', '{"ms":«7.5»,"a":"y"}', '{"a": "z", "ms": -1}'),
    (r"<td>([^<]+)<", "<tr><td>«a b»</td><td>«c»</td></tr>", "<tr><td>d</td><td>e.f</td></tr>"),
]
AWKWARD = [
    ("sum=«1\u00a0200» ok", "sum=7 no"),
    ("by «José» today", "by «Zoë» now", "by Émile then", "rugby union"),
    ("订单«123456»，客户：王伟", "订单77，客户：Tom 5"),
    ("订单1，客户：«王伟»，北京", "订单2，客户：欧阳明，上海", "😀3，客户：Tom，x"),
    ("$(a|b)*=«1»;", "[^x]\\ $(a|b)*=22;", "(a|b)=3;"),
    ('1,"«Lee, Ann»",x', "2,«Bo»,y", '3,"Cy ""C"" Day",z'),
    ("‹Name›\tCity", "«Ann»\tRome", "Bo\tOslo"),
    ("x «a» 1 FAIL", "x ‹b› 2 PASS", "y c 3 FAIL"),
    ("«AB»    12  x", "C D   7   y", "      3   z", "«E F G» 10  w"),
]


def marked(*texts):
    lines, spans = [], {"«": [], "‹": []}
    for text in texts:
        while found := re.search("([«‹])(.*?)[»›]", text):
            spans[found[1]].append((len(lines), found.start(), found.end() - 2))
            text = text[: found.start()] + found[2] + text[found.end():]
        lines.append(text)
    return params_for(lines, spans["«"], spans["‹"])


def texts_of(result, lines):
    return [lines[each["line"]][each["start"]:each["end"]] for each in result["values"]]


def inferex(*arguments, text=LOG):
    done = subprocess.run([INFEREX, *arguments], input=text.encode(), capture_output=True)
    return done.stdout.decode().removesuffix("\n"), done.stderr.decode(), done.returncode


class Requests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server(INFEREX))
        cls.sessions = [
            solve(task, field, cls.ask) for task in tasks(False) for field in task["fields"]
        ]

    @classmethod
    def ask(cls, params, **more):
        return cls.server.request("inferex/extract", params | {"top": 1} | more)

    def test_accuracy_on_documents_that_were_not_fitted(self):
        """Each floor is a few fields under what was measured."""
        examples = [len(each["marks"] + each["unmarks"]) for each in self.sessions if each]
        self.assertGreater(len(examples) / len(self.sessions), 0.92)
        self.assertGreater(examples.count(1) / len(self.sessions), 0.70)

    def test_accuracy_on_another_writers_documents(self):
        path = Path(__file__).parent.parent / "data" / "values-heldout.jsonl"
        documents = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        sessions = [solve(task, field, self.ask) for task in documents for field in task["fields"]]
        examples = [len(each["marks"] + each["unmarks"]) for each in sessions if each]
        self.assertGreater(len(examples) / len(sessions), 0.92)
        self.assertGreater(examples.count(1) / len(sessions), 0.68)

    def test_a_marked_cell_stands_for_its_column(self):
        for texts, values in [
            (['1,«Ann Lee»,Oslo', '2,"Smith, Bob",New York', '3,Cy,"Washington, DC"'],
             ["Ann Lee", "Smith, Bob", "Cy"]),
            (["ii  «adduser»  3.134  all", "ii  apt      2.6.1  amd64", "rc  libc6    2.36   amd64",
              "ii  zip      3.0    amd64"], ["adduser", "apt", "libc6", "zip"]),
        ]:
            params = marked(*texts)
            self.assertEqual(texts_of(self.ask(params, values=True), params["lines"]), values)

    def test_regexes_read_as_an_experts_would(self):
        for regex, *texts in CASES:
            with self.subTest(regex):
                self.assertEqual(self.ask(marked(*texts))["candidates"][0]["regex"], regex)

    def test_each_engine_finds_the_values_that_the_server_lists(self):
        requests = [marked(*case[1:]) for case in CASES] + [marked(*case) for case in AWKWARD]
        requests += [each for each in self.sessions if each][::3]
        for dialect, (program, engine) in ENGINES.items():
            with self.subTest(dialect):
                if not shutil.which(program) and os.environ.get("CI") != "true":
                    self.skipTest(f"{program} is missing")
                answers = [
                    (each["lines"], self.ask(each, dialect=dialect, values=True))
                    for each in requests
                ]
                answers = [(lines, result) for lines, result in answers if result["candidates"]]
                self.assertGreaterEqual(len(answers), len(requests) - 3)
                cases = [result["candidates"][0] | {"lines": lines} for lines, result in answers]
                for (lines, result), found in zip(answers, engine(cases), strict=True):
                    self.assertEqual(found, texts_of(result, lines), result["candidates"])

    def test_every_candidate_obeys_the_marks(self):
        for texts in AWKWARD:
            params = marked(*texts)
            candidates = self.ask(params, top=20)["candidates"]
            self.assertTrue(candidates)
            self.assertLessEqual(sum(each["probability"] for each in candidates), 1.0001)
            for each in candidates:
                found = [
                    dict(zip(["line", "start", "end"], [number, *match.span(each["group"])]))
                    for number, line in enumerate(params["lines"])
                    for match in re.finditer(each["regex"], line)
                ]
                self.assertTrue(all(mark in found for mark in params["marks"]), each)
                self.assertFalse(any(unmark in found for unmark in params["unmarks"]), each)

    def test_a_bare_cursor_stands_for_its_token(self):
        for line, token in [
            ("user=al«»ice,x", "alice"),
            ("from 10.0«».0.1:80.", "10.0.0.1:80"),
            ("(OPS-12«»)", "OPS-12"),
            ("at «»-5.25 C", "-5.25"),
            ("see https://a.example/«»b?c=1.", "https://a.example/b?c=1"),
            ("in /var/l«»og/x: no", "/var/log/x"),
            ("a,«»,b", ""),
        ]:
            self.assertIn(
                token, texts_of(self.ask(marked(line), values=True), marked(line)["lines"])
            )

    def test_a_long_document_is_read_beyond_its_sample(self):
        lines = [f"{i} tick {i * 7 % 13}" for i in range(20_000)]
        lines[9_000], lines[15_001], lines[19_998] = "1 id=«a1» x", "2 3 id=b-2", "uuid=c3"
        result = self.ask(marked(*lines), values=True)
        self.assertEqual(texts_of(result, marked(*lines)["lines"]), ["a1", "b-2"])

    def test_bad_requests_are_refused_with_the_reason(self):
        one = marked("«a» b")
        for params, reason in [
            (one | {"marks": []}, "no value is marked"),
            (one | {"unmarks": one["marks"]}, "both marked and struck out"),
            (params_for(["abc"], [(0, 0, 2), (0, 1, 3)], []), "overlaps"),
            (params_for(["é"], [(0, 0, 2)], []), "end"),
            (params_for(["a"], [(1, 0, 1)], []), "line"),
            (one | {"marks": one["marks"] * 1001}, "at most 1,000"),
            (marked("«" + "a" * 2001 + "»"), "2,000 bytes"),
            (marked("«a» " + "b" * 1_000_000), "1,000,000 bytes"),
        ]:
            self.assertRaisesRegex(RuntimeError, reason, self.ask, params)
        twins = self.ask(marked("k=«a»", "k=‹a›"))
        self.assertEqual(twins["candidates"], [])
        self.assertIn("Nothing tells", twins["notes"][0])

    def test_a_document_gives_columns_in_the_clients_encoding(self):
        def at(line, start, end):
            return {
                "start": {"line": line, "character": start},
                "end": {"line": line, "character": end},
            }

        source = {"uri": "test:a", "text": "\ufeff😀 k=ab x\r\nk=c y\r\n", "ranges": [at(0, 6, 9)]}
        found = self.server.request("inferex/find", source)
        self.assertEqual(found["values"], [0, 6, 8, 1, 2, 3])
        self.assertEqual(found["marks"], [at(0, 6, 8)])
        more = source | {"marks": found["marks"]}
        search = self.server.request("inferex/find", more | {"action": "search"})
        self.assertEqual(search["regex"], r"(?<=k=)\S+")
        edit = self.server.request("inferex/find", more | {"action": "insert"})["edit"]
        self.assertEqual(edit, {"range": at(0, 10, 10), "newText": "\r\nk=(\\S+)"})
        with self.assertRaisesRegex(RuntimeError, "no marked value"):
            self.server.request("inferex/find", more | {"action": "strike"})


class CommandLine(unittest.TestCase):
    def test_it_prints_the_regex_or_the_values(self):
        regex, note, status = inferex("extract", "alice")
        self.assertEqual((regex, status), (r"user=(\S+)", 0))
        self.assertIn('4 values, like "alice" in line 1', note)
        self.assertEqual(
            inferex("extract", "-o", "alice", "--not", "nobody")[0], "alice\nbob.b\ncarol"
        )
        self.assertEqual(inferex("extract", "-o", "7", "--after", "took ")[0], "12\n7\n130\n9")
        listed = json.loads(inferex("extract", "--json", "carol", "--also", "bob.b", "-l", "go")[0])
        self.assertEqual(listed["candidates"][0]["literal"], r"`user=(\S+)`")
        self.assertEqual(listed["values"][2], {"line": 4, "start": 16, "end": 22, "text": "nobody"})
        self.assertEqual(inferex("extract", "alice", "--line", "2")[2], 2)

    def test_grep_prints_the_same_values_however_the_file_was_saved(self):
        for text, value in [
            (LOG, "alice"),
            (LOG, "12"),
            (LOG, "10:00"),
            ("a,b,c d\ne,f,g\n", "c d"),
            ('say "ab" or "c d" now\n"e" x "f"\n', "ab"),
        ]:
            values = inferex("extract", "-o", value, text=text)[0]
            for saved in [text, text.replace("\n", "\r\n"), "\ufeff" + text]:
                self.assertEqual(inferex("extract", "-o", value, text=saved)[0], values)
                regex = inferex("extract", "--grep", value, text=saved)[0]
                self.assertEqual(run("grep", "-oP", "-e", regex, given=saved), values + "\n", regex)

    def test_a_regex_without_anchors_takes_no_part_of_a_longer_token(self):
        for samples, longer in [
            ("PROJ-1234 WEB-2345 DATA-3456", "INFRA-12345 x_WEB-2345y"),
            ("-12 7 -345 60", "a12 7b"),
            ("ab.c .de f.g. .h.i", "Xab.cY 1f2"),
        ]:
            for dialect in ["python", "javascript"]:
                regex = inferex(
                    "--no-anchors", "--dialect", dialect, text=samples.replace(" ", "\n")
                )[0]
                self.assertEqual(re.findall(regex, samples), samples.split())
                for match in re.finditer(regex, longer):
                    for end in match.span():
                        self.assertNotRegex(longer[max(end - 1, 0):end + 1], r"\w\w", regex)


if __name__ == "__main__":
    unittest.main()
