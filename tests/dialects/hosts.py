"""The real interpreters and engines, and how to run a list of literals in each.

A program is a file of programs/ with the literals in place of LITERALS. One that matches reads the
file `probes` (or `lines`, for the tools that work by line) and prints, for each literal, the
number of each probe that matches and then `end`. One that echoes prints each string on a line.
"""

import os
import shlex
import subprocess
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SEPARATOR = "\x01"
PROGRAMS = Path(__file__).parent / "programs"
DRIVER = shlex.join([sys.executable, str(Path(__file__).with_name("drivers.py"))])
ENVIRONMENT = {
    **os.environ,
    "LC_ALL": "C.UTF-8",
    "TF_CLI_CONFIG_FILE": os.devnull,
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "POWERSHELL_UPDATECHECK": "Off",
}


def has_mark(line: str) -> bool:
    return any(c == "\u200d" or unicodedata.category(c).startswith("M") for c in line)


@dataclass(frozen=True)
class Host:
    name: str
    language: str
    dialect: str
    program: str
    command: str
    # A shell command that succeeds if the host is installed.
    check: str
    join: str = ",\n"
    echoes: bool = False
    by_line: bool = False
    # Whether it gets the cases that come with a note: std::regex is told what it cannot run.
    takes_noted: bool = True
    # Probes that it may accept beyond the pattern's meaning, for a reason in docs/dialects.md.
    over_accepts: Callable[[str], bool] = lambda probe: False

    def is_installed(self) -> bool:
        check = subprocess.run(self.check, shell=True, capture_output=True, check=False)
        return check.returncode == 0

    def run(self, literals: list[str], probes: list[str], folder: Path) -> list[str]:
        source = (PROGRAMS / f"{self.program}.in").read_text(encoding="utf-8")
        (folder / self.program).write_bytes(
            source.replace("LITERALS", self.join.join(literals)).encode()
        )
        (folder / "probes").write_bytes(SEPARATOR.join(probes).encode())
        (folder / "lines").write_bytes("".join(f"{probe}\n" for probe in probes).encode())
        done = subprocess.run(
            self.command,
            shell=True,
            cwd=folder,
            env=ENVIRONMENT,
            capture_output=True,
            timeout=300,
            check=False,
        )
        if done.returncode != 0 or done.stderr:
            raise RuntimeError((done.stderr or done.stdout).decode(errors="replace")[:2000])
        return done.stdout.decode().split("\n")[:-1]


def found(*programs: str) -> str:
    return " && ".join(f"command -v {program}" for program in programs)


def cpp(name: str, dialect: str, header: str, flags: str, **options) -> Host:
    command = f"g++ -std=c++17 -w main.cpp {flags} -o main && ./main"
    check = f"echo '#include <{header}>' | g++ -DPCRE2_CODE_UNIT_WIDTH=8 -E -x c++ -"
    return Host(name, "cpp", dialect, "main.cpp", command, check, **options)


def shell(tool: str, dialect: str, **options) -> Host:
    return Host(
        tool,
        "sh",
        dialect,
        "main.sh",
        f"bash main.sh {tool}",
        found("bash", tool),
        "\n",
        by_line=True,
        **options,
    )


def data(language: str, reader: str, join: str = ",\n") -> Host:
    # Debian's own Python is the one that sees Debian's python3-yaml.
    python = "PATH=/usr/bin:$PATH python3"
    module = reader.split(".")[0]
    script = f"import {module}; print(*{reader}(open('main.{language}', 'rb'))['all'], sep='\\n')"
    return Host(
        language,
        language,
        "javascript",
        f"main.{language}",
        f'{python} -c "{script}"',
        f"{python} -c 'import {module}'",
        join,
        echoes=True,
    )


def nvim(name: str, language: str, program: str, join: str) -> Host:
    command = f"nvim --clean -n --headless -S {program} && cat output"
    return Host(name, language, "vim", program, command, found("nvim"), join, over_accepts=has_mark)


HOSTS = [
    Host(
        "kotlin",
        "kotlin",
        "java",
        "main.kt",
        "kotlinc main.kt -d classes 2>log && kotlin -cp classes MainKt 2>log || cat log >&2",
        found("kotlinc"),
        echoes=True,
    ),
    cpp("std::regex", "javascript", "regex", "", takes_noted=False),
    cpp("RE2", "re2", "re2/re2.h", "-DWITH_RE2 -lre2"),
    cpp("PCRE2", "pcre", "pcre2.h", "-DWITH_PCRE2 -lpcre2-8"),
    cpp("ICU", "icu", "unicode/regex.h", "-DWITH_ICU -licui18n -licuuc"),
    Host("pwsh", "powershell", "dotnet", "main.ps1", "pwsh -NoProfile main.ps1", found("pwsh")),
    Host("elixir", "elixir", "erlang", "main.exs", "elixir main.exs", found("elixir")),
    Host("R", "r", "ere", "main.R", "Rscript --vanilla main.R", found("Rscript"), by_line=True),
    Host("c", "c", "ere", "main.c", "gcc -std=c11 main.c && ./a.out", found("gcc"), by_line=True),
    Host("make", "make", "ere", "Makefile", "MAKEFLAGS= make -s", found("make"), " ", by_line=True),
    Host(
        "postgresql",
        "sql",
        "postgresql",
        "main.sql",
        f"{DRIVER} postgresql",
        "ls /usr/lib/postgresql/*/bin/postgres",
    ),
    Host(
        "html", "html", "html", "main.html", f"{DRIVER} html", f"{DRIVER} node", "><input pattern="
    ),
    Host(
        "nginx",
        "nginx",
        "pcre",
        "nginx.conf",
        f"{DRIVER} nginx",
        found("nginx"),
        ") { set $digit 1; }\nset $found $found$digit; set $digit 0; if ($probe ~ ",
    ),
    Host(
        "tofu",
        "hcl",
        "re2",
        "main.tf",
        "echo local.all | tofu console | tr -d '\"' | base64 -d",
        found("tofu"),
        echoes=True,
    ),
    Host("java", "java", "java", "Main.java", "java Main.java", found("javac")),
    Host("go", "go", "re2", "main.go", "go run main.go", found("go")),
    Host(
        "mono",
        "csharp",
        "dotnet",
        "main.cs",
        "mcs -codepage:utf8 main.cs && mono main.exe",
        found("mcs", "mono"),
    ),
    Host("node", "javascript", "javascript", "main.js", "node main.js", found("node")),
    Host("python", "python", "python", "main.py", "python3 -W error main.py", found("python3")),
    Host("perl", "perl", "pcre", "main.pl", "perl main.pl", found("perl")),
    Host("php", "php", "pcre", "main.php", "php main.php", found("php")),
    Host("ruby", "ruby", "ruby", "main.rb", "ruby main.rb", found("ruby")),
    shell("grep", "ere"),
    shell("sed", "ere"),
    shell("rg", "rust"),
    nvim("nvim", "vim", "main.vim", ",\n\\ "),
    Host(
        "rustc", "rust", "rust", "main.rs", "rustc main.rs && ./main", found("rustc"), echoes=True
    ),
    Host("lua", "lua", "vim", "main.lua", "lua5.4 main.lua", found("lua5.4"), echoes=True),
    data("json", "json.load"),
    data("toml", "tomllib.load"),
    data("yaml", "yaml.safe_load", "\n- "),
]
