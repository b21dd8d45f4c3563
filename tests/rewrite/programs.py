"""Runs each printed command in its real program, which must turn every line into its result."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import Pairs, Server, tasks

# Each means something in some replacement, or in the quotes around one.
TEXTS = [
    "$", "$$", "$1", "$&", "${x}", "@x", "\\", "\\\\", "\\1", "\\n", "\\U", "\\=", "&", "\\&", "~",
    "/", "/#,;@", "|", "'", '"', "`", "#{x}", "%", "0", "7a", "x", "_", "é", "😀", "\t", "[0]",
    "{a}", "->[0]", "::", "!!", "(?", ".*", "^", "<", "=",
]

# The source of a program that reads `0.txt`, `1.txt` and so on, and prints each line as rewritten:
# its name, the command that runs it, its start, a statement for each case, and its end.
PROGRAMS = {
    "python": ("main.py", "python3 main.py", "import re\n",
               "for line in open('{n}.txt').read().splitlines(): print({command})\n", ""),
    "javascript": ("main.js", "node main.js", "const fs = require('fs');\n",
                   "for (const line of fs.readFileSync('{n}.txt', 'utf8').split('\\n')"
                   ".slice(0, -1)) console.log({command});\n", ""),
    "ruby": ("main.rb", "ruby main.rb", "",
             "File.foreach('{n}.txt', chomp: true) {{ |line| puts({command}) }}\n", ""),
    "perl": ("main.pl", "perl main.pl", "use utf8; use open qw(:std :utf8);\n",
             "open F, '{n}.txt'; while (<F>) {{ chomp; {command}; print \"$_\\n\" }}\n", ""),
    "php": ("main.php", "php main.php", "<?php\n",
            "foreach (file('{n}.txt', FILE_IGNORE_NEW_LINES) as $line)"
            " echo {command}, \"\\n\";\n", ""),
    "go": ("main.go", "go run main.go",
           'package main\nimport ("os"; "regexp"; "strings")\n'
           "func each(name string, f func(string) string) { data, _ := os.ReadFile(name)\n"
           'for _, line := range strings.Split(string(data[:len(data)-1]), "\\n") {\n'
           'os.Stdout.WriteString(f(line) + "\\n") } }\nfunc main() {\n',
           'each("{n}.txt", func(line string) string {{ return {command} }})\n', "}\n"),
    "java": ("Main.java", "java Main.java",
             "import java.nio.file.*;\nclass Main {"
             " public static void main(String[] a) throws Exception {\n",
             'for (var line : Files.readAllLines(Path.of("{n}.txt")))'
             ' System.out.println({command});\n',
             "} }\n"),
    "csharp": ("main.cs", "mcs -codepage:utf8 main.cs && mono main.exe",
               "using System.Text.RegularExpressions;\nclass P { static void Main() {\n",
               'foreach (var line in System.IO.File.ReadAllLines("{n}.txt"))'
               " System.Console.WriteLine({command});\n", "} }\n"),
    "sed": ("main.sh", "sh main.sh", "", "{command} {n}.txt\n", ""),
    "vim": ("main.vim", "nvim --clean -es -S main.vim </dev/null && cat out",
            "set ignorecase iskeyword+=-\n",
            "edit! {n}.txt\n{command}\nwrite! >> out\n", "quitall!\n"),
}


def cases() -> dict[str, Pairs]:
    found = tasks("rewrites.txt")
    for text in TEXTS:
        found[f"adds {text}"] = [(f"{a} {b}", f"{text}{b}{text}{a}{text}")
                                 for a, b in [("14", "25"), ("368", "9"), ("5", "44")]]
        found[f"drops {text}"] = [(f"{a} {text} {b}", f"{b}-{a}")
                                  for a, b in [("14", "25"), ("368", "9")]]
        found[f"drops {text}"].append(("14 k 25", "14 k 25"))
    found["case"] = [("max_size = old_name", "maxSize = oldName"), ("a_b + c", "aB + c")]
    found["case, then text"] = [("ab:cd", "AB is cd"), ("élan:Y", "ÉLAN is Y")]
    found["letters past ASCII"] = [("José Núñez;", "Núñez José;"), ("— Zoë Ng", "— Ng Zoë")]
    found["digits past ASCII"] = [("12 ab", "<12> ab"), ("cd 3", "cd <3>"), ("٣ ab", "٣ ab")]
    found["choice"] = [("FROM a", "FROM s.a"), ("x JOIN b", "x JOIN s.b"), ("x AS c", "x AS c"),
                       ("ON d", "ON d")]
    found["again"] = [("a = a + 1", "a += 1"), ("bc = bc + 2", "bc += 2"),
                      ("a = b + 1", "a = b + 1"), ("bc = a + 2", "bc = a + 2")]
    found["optional text"] = [("a://www.b.c/d", "b.c"), ("a://e.f.g/h", "e.f.g"),
                              ("i://www.j.k.l/m", "j.k.l"), ("i://n.o/p", "n.o")]
    found["fields"] = [(f"{a},b,c,d,e,{f},g,h,i,j,k", f"{a},b,c,d,e,[{f}],g,h,i,j,k")
                       for a, f in [("a", "f"), ("", "x y"), ("1", "b")]]
    return found


def check(tool: str, commands: dict[str, str], all_cases: dict[str, Pairs]) -> list[str]:
    name, run, start, statement, end = PROGRAMS[tool]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = start
        for n, (case, command) in enumerate(commands.items()):
            text = "".join(f"{before}\n" for before, _ in all_cases[case])
            (folder / f"{n}.txt").write_text(text)
            source += statement.format(n=n, command=command)
        (folder / name).write_text(source + end)
        done = subprocess.run(run, shell=True, cwd=folder, capture_output=True, text=True,
                              env=os.environ | {"LC_ALL": "C.UTF-8"})
    if done.returncode != 0:
        return [f"{tool} failed: {done.stderr or done.stdout}"]
    lines = iter(done.stdout.split("\n"))
    return [f"{tool}, {case}: {command} turns {before!r} into {got!r}, not {after!r}"
            for case, command in commands.items()
            for (before, after), got in zip(all_cases[case], lines) if got != after]


def main() -> int:
    all_cases = cases()
    problems, jobs = [], []
    with Server() as server, ThreadPoolExecutor(2) as pool:
        for tool, (_, run, *_) in PROGRAMS.items():
            if not shutil.which(run.split()[0]):
                problems += [f"{tool} is not installed"] * (os.environ.get("CI") == "true")
                print(f"{tool}: skipped")
                continue
            commands = {}
            for case, pairs in all_cases.items():
                lines = [before for before, _ in pairs]
                found = server.rewrite(pairs, lines, top=1, **{"for": tool})["candidates"]
                if found:
                    commands[case] = found[0]["command"]
                elif case.startswith(("adds ", "drops ")):
                    problems.append(f"{tool}, {case}: nothing for {json.dumps(pairs)}")
            print(f"{tool}: {len(commands)} of {len(all_cases)} cases have a command")
            jobs.append(pool.submit(check, tool, commands, all_cases))
        problems += [problem for job in jobs for problem in job.result()]
    print(*problems, sep="\n")
    return 1 if problems else 0


sys.exit(main())
