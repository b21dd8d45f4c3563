"""Each runs regexes on lines in a real engine, and gives the texts of the values."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8"}


def run(*command, given):
    done = subprocess.run(command, input=given.encode(), stdout=subprocess.PIPE, env=ENVIRONMENT)
    assert done.returncode == 0, command
    return done.stdout.decode()


def python(cases):
    return [
        [
            found[case["group"]]
            for line in case["lines"]
            for found in re.finditer(case["regex"], line)
        ]
        for case in cases
    ]


def script(*command):
    return lambda cases: json.loads(run(*command, given=json.dumps(cases)))


def vim(cases):
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "main.lua")
        program.write_text("""
            io.write(vim.json.encode(vim.tbl_map(function(case)
              local found = vim.fn.matchstrlist(case.lines, case.regex, { submatches = true })
              return vim.tbl_map(function(each)
                return case.group == 0 and each.text or each.submatches[1]
              end, found)
            end, vim.json.decode(io.read("a")))))""")
        return json.loads(run("nvim", "--clean", "-l", program, given=json.dumps(cases)))


def each_case(values):
    return lambda cases: [values(case, "\n".join(case["lines"]) + "\n") for case in cases]


def ripgrep(case, text):
    return run("rg", "-o", "-r", f"${case['group']}", "-e", case["regex"], given=text).split("\n")[
        :-1
    ]


def sed(case, text):
    marked = run("sed", "-E", f"s\x01{case['regex']}\x01\x02\\{case['group']}\x03\x01g", given=text)
    return re.findall("\x02(.*?)\x03", marked)


# By dialect: the program that must be there, and the engine.
ENGINES = {
    "python": ("python3", python),
    "javascript": (
        "node",
        script(
            "node",
            "-e",
            """
        const values = ({ regex, flags = "", group, lines }) => lines.flatMap((line) =>
          [...line.matchAll(new RegExp(regex, "g" + flags))].map((match) => match[group]));
        console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map(values)))""",
        ),
    ),
    "pcre": (
        "perl",
        script(
            "perl",
            "-MJSON::PP",
            "-0777",
            "-ne",
            """
        print encode_json([map { my $r = $_->{regex}; [map { /$r/ag } @{$_->{lines}}] }
                           @{decode_json($_)}])""",
        ),
    ),
    "ruby": (
        "ruby",
        script(
            "ruby",
            "-W0",
            "-rjson",
            "-e",
            """
        puts JSON.dump(JSON.parse(STDIN.read).map { |c|
          c["lines"].flat_map { |line| line.scan(Regexp.new(c["regex"])).flatten } })""",
        ),
    ),
    "rust": ("rg", each_case(ripgrep)),
    "ere": ("sed", each_case(sed)),
    "vim": ("nvim", vim),
}
