"""Runs parsers on Python's re, fail2ban-regex and grok. Cases are model-labelled."""

import csv
import io
import json
import random
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BINARY = sys.argv.pop(1)
ACCESS = [
    '192.0.2.14 - - [15/Mar/2024:09:30:00 +0000] "POST /login?a=%20 HTTP/1.1" 401 512',
    '198.51.100.7 - ann [15/Mar/2024:09:31:12 +0000] "POST /login?b HTTP/1.1" 403 48',
]
SSH = [
    "Mar 14 06:55:48 gate sshd[5560]: Invalid user web from 192.0.2.186 port 38926",
    "Mar 14 07:07:45 gate sshd[51]: Invalid user admin from 198.51.100.4 port 4022",
    "Mar  5 17:17:05 gate sshd[912]: Invalid user pi from 203.0.113.77 port 51234",
]
MAIL = [
    f"2024-03-1{n}T10:0{n}:01.123456789+01:00 imap: 9% <bad> ; "
    f"user=<{user}>, rip=::ffff:192.0.2.{n}"
    for n, user in enumerate(["bob", "alice", "info"], 1)
]


def run(lines, *flags):
    return subprocess.run([BINARY, *flags], input="\n".join(lines), text=True, capture_output=True)


def regex(lines, *flags):
    return re.compile(run(lines, "--dialect", "python", *flags).stdout.removesuffix("\n"))


def groups(lines, line, *flags):
    return regex(lines, "--named-groups", *flags).fullmatch(line).groupdict()


class Untidy(unittest.TestCase):
    def check(self, lines, odd):
        found = json.loads(run(lines, "--json").stdout).get("oddLines", [])
        self.assertEqual([lines[each["index"]] for each in found], odd)
        tidy, whole = regex(lines), regex(lines, "--every-line")
        self.assertEqual([line for line in lines if not tidy.fullmatch(line)], odd)
        self.assertTrue(all(whole.fullmatch(line) for line in lines))
        self.assertIsNone(whole.fullmatch("~ something else ~"))

    def test_what_stands_round_the_rows(self):
        for top, rows, bottom in [
            (["Open tickets:"], ["INFRA-1234", "WEB-77", "OPS-90211"], []),
            (["Sales", "=====", "day,qty"], ["2024-01-05,4", "2024-02-11,33"], []),
            ([" id | n", "----+---"], ["  1 | 5", " 13 | 7"], ["(2 rows)"]),
            (["Amount"], ["$1,200.00", "$35.10", "$980.00"], ["Total: $2,215.10"]),
            (["Details,,Values", "day,shop,qty", ",,kg"], ["2024-01-05,A,4", "2024-02-11,B,3"], []),
            (["```text"], ["INFRA-1234", "WEB-77", "OPS-90211"], ["```"]),
            (["Status"], ["open", "closed", "open", "pending"], []),
            (["id,item,qty"], ["1,pen,3", "2,ink,14"], [",,"]),
            (["id,note,qty", '1,"line one', 'line two",3'], ["2,ok,4", "3,fine,5", "4,good,6"], []),
        ]:
            self.check(top + rows + bottom, top + bottom)

    def test_variants_stay(self):
        for lines in [
            ["latest", "1.2.3", "2.0.1", "0.9.12"],
            ["Not available", "10.0.0.1", "10.0.4.20", "10.3.0.254", "10.9.9.9"],
            ["a:1,b:2,c:3", "localhost:29", "x.org:93,y.org:93", "10.0.1.5:92,10.0.1.6:94"],
            ["host,localhost", "port,8080", "timeout,30"],
            ["3fa94c0 Fix the parser", "b7e2d95 Add tests for dates",
             "09ac71f Bump version to 1.2"],
            [f"{n}.{n % 7}.1" for n in range(200)] + ["2.0.0-rc1"],
        ]:
            self.check(lines, [])

    def test_a_trace_in_a_log(self):
        trace = ["java.io.IOException: closed", "\tat a.Io.read(Io.java:7)", "\t... 12 more"]
        self.check(SSH[:2] + trace + SSH[2:], trace)

    def test_dirty_lines_among_thousands(self):
        dice = random.Random(1)
        lines = [f"{n},2024-03-{dice.randint(10, 28)},{dice.randint(1, 999)}.50"
                 for n in range(5000)]
        dirt = ["???", "ERROR: disk full", "17,2024-0", "<<<<<<< HEAD", "null"]
        for place, line in enumerate(dirt, 1):
            lines.insert(place * 900, line)
        self.check(lines, dirt)

    def test_a_line_cut_short(self):
        lines = [line.replace("192", str(n)) for n in range(1, 30) for line in ACCESS]
        self.check(lines + [ACCESS[0][:55]], [ACCESS[0][:55]])

    def test_a_column_of_names_takes_any_name(self):
        rows = regex(["Lee;Ann;1984-03-15", "Berg;Bo;1990-11-02", "Young;Carla;1975-07-30"])
        self.assertTrue(rows.fullmatch("O'Neil-Smith;Zoë;2000-01-01"))
        self.assertIsNone(rows.fullmatch("Lee;Ann;Oslo;2000-01-01"))

    def test_a_shared_word_is_listed_once(self):
        listed = run([f"node{n:02}" for n in range(8, 13)], "--exactly").stdout
        self.assertEqual(listed.count("node"), 1)

    def test_a_catch_all_is_plain_and_named(self):
        lines = ["[12:00:01] up", "what a day (so far)", "  x = {1: 2};", "Z", "~/a b/c.txt?"]
        result = run(lines)
        self.assertIn(result.stdout, ["^.+$\n", "^.*$\n"])
        self.assertNotEqual(result.stderr, "")


class Groups(unittest.TestCase):
    def test_a_header_names_them(self):
        for lines, line, wanted in [
            (["Größe;first name", "1,5;Ann", "12,25;Bo"], "3,5;Mary Jo", ["grosse", "firstName"]),
            (["Имя,ЦЕНА,Вес", "Анна,15,2", "Пётр,7,1"], "Ян,3,4", ["imya", "tsena", "ves"]),
            (["PID  UP TIME   CMD", "  1  3 hours   init", "720  12 days   sh"],
             " 33  1 minute  vim", ["pid", "upTime", "cmd"]),
        ]:
            self.assertEqual(list(groups(lines, line)), wanted)

    def test_values_are_whole(self):
        found = groups(MAIL, MAIL[0])
        self.assertEqual(found["timestamp"], MAIL[0].split()[0])
        self.assertEqual(found["rip"], "::ffff:192.0.2.1")

    def test_a_known_line_is_taken_apart(self):
        found = groups(ACCESS, ACCESS[1])
        self.assertEqual([found[name] for name in ["user", "method", "bytes"]],
                         ["ann", "POST", "48"])
        self.assertEqual(groups(["2024-01-05", "2021-06-19"], "1999-12-31")["month"], "12")

    def test_quotes_that_only_some_cells_have(self):
        rows = [["name", "city", "note"], ["Lee, Ann", "Oslo", "a, b"], ["Bo", "Lima, PE", ""]]
        more = [[name, city, note] for name in ["", "A", ",", "A, B,"]
                for city in ["", "C", ", D"] for note in ["", "E,F", "G"]]
        text = io.StringIO()
        csv.writer(text).writerows(rows + more)
        lines = text.getvalue().splitlines()
        parser = regex(lines[:3], "--named-groups")
        self.assertEqual([list(parser.fullmatch(line).groups()) for line in lines[3:]], more)
        self.assertIn('"Lee, Ann"', run(lines[:3], "--fields").stderr)
        self.assertIn("holds the quotes", run(lines[:3], "--fields", "--dialect=re2").stderr)

    def test_edits(self):
        edited = regex(SSH, "--rename", "user=who", "--free", "who", "--pin", "port")
        self.assertEqual(edited.fullmatch(SSH[0].replace("web", "A.b-1"))["who"], "A.b-1")
        self.assertIsNone(edited.fullmatch(SSH[0].replace("38926", "38927")))
        for flags in [("--pin", "nothing"), ("--rename", "user=port"), ("--rename", "user=a)b")]:
            self.assertEqual(run(SSH, *flags).returncode, 2)


class LogParsers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def written(self, name, lines):
        (self.folder / name).write_text("\n".join(lines) + "\n")
        return str(self.folder / name)

    def banned(self, samples, others):
        failregex = run(samples, "--for", "fail2ban").stdout.replace("\n", "\n  ")
        conf = self.written("filter.conf", ["[Definition]", "failregex = " + failregex])
        command = ["fail2ban-regex", "--usedns=no", "-o", "ip",
                   self.written("log", samples + others), conf]
        return subprocess.run(command, text=True, capture_output=True, check=True).stdout.split()

    def test_fail2ban(self):
        forged = "Mar 14 08:00:00 web2 sshd[7]: Invalid user A.b-1 from 2001:db8::7 port 50000"
        self.assertEqual(self.banned(SSH, [forged, SSH[0].replace("Invalid", "Welcome")]),
                         ["192.0.2.186", "198.51.100.4", "203.0.113.77", "2001:db8::7"])
        harmless = [ACCESS[0].replace("401", "200"), ACCESS[0].replace("login", "shop")]
        self.assertEqual(self.banned(ACCESS, harmless), ["192.0.2.14", "198.51.100.7"])
        self.assertEqual(self.banned(MAIL, []), ["192.0.2.1", "192.0.2.2", "192.0.2.3"])
        self.assertEqual(run(["a=1", "a=22"], "--for", "fail2ban").returncode, 2)

    def test_fail2ban_keeps_what_says_that_it_failed(self):
        failed = SSH[1].replace("Invalid user", "Failed password for") + " ssh2"
        others = [failed.replace("Failed", "Accepted"),
                  failed.replace("admin from 198", "u1 from 9")]
        self.assertEqual(self.banned([SSH[0], failed], others),
                         ["192.0.2.186", "198.51.100.4", "9.51.100.4"])
        probes = [ACCESS[0].replace("401", "200"),
                  ACCESS[1].replace("403", "200").replace("login", "rpc")]
        self.assertEqual(self.banned(probes, [probes[0].replace("login", "shop")]),
                         ["192.0.2.14", "198.51.100.7"])

    def test_fail2ban_holds_a_number_that_says_that_it_failed(self):
        lines = [f"2024-03-15 09:30:0{n} 192.0.2.{n} login success={n // 3}" for n in (1, 2, 3)]
        self.assertEqual(self.banned(lines[:2], lines[2:]), ["192.0.2.1", "192.0.2.2"])

    def test_grok(self):
        pattern = run(SSH, "--for", "grok").stdout.strip()
        self.assertIn("%{IP:ip}", pattern)
        self.assertEqual(run(["+1 212 555 0100", "+44={", "+47 22 12 34 56"], "--for", "grok")
                         .returncode, 0)
        conf = self.written("grok.conf", [
            'program { load-patterns: "/usr/share/grok/patterns/base"',
            f'load-patterns: "{self.written("patterns", ["LINE " + pattern])}"',
            f'exec "cat {self.written("log", SSH)}"',
            'match { pattern: "%{LINE}" reaction: "%{IP:ip}/%{INT:port}" } }',
        ])
        output = subprocess.run(["grok", "-f", conf], text=True, capture_output=True,
                                timeout=20).stdout
        self.assertEqual(output.split(),
                         ["192.0.2.186/38926", "198.51.100.4/4022", "203.0.113.77/51234"])


unittest.main()
