"""reading.py RUN_CASES [COUNT [ENGINE...]]

Gives each real engine seeded random regexes, made of the syntax of all dialects. Inferex's reader
must refuse those that the engine refuses, and find the same matches and groups with the others.
It also gets conversions from the other dialects, which must find what their originals do.
A missing engine is skipped, or fails under CI.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from hosts import DRIVER, ENVIRONMENT, PROGRAMS, SEPARATOR, found

SKIPPED = 77
# Engines have quirks that no one relies on, such as what a group holds after an empty turn.
MAX_DISAGREEMENT = 0.02

COMMON = r"""
    a a b b c A 1 - é . . \. \d \w \s \W \D [ab] [^a] [a-c] [a-c1-] [^\d] [\w.] ^ $ \b
""".split() + [" "]
RARE = r"""
    \A \z \Z \B \1 \1 \2 \t \n \x61 \x{61} \u0061 \u{61} \141 \0 \cJ \e \h \v \R \K \G \- \_
    \/ \y \m \< \> \p{L} \pL \P{Lu} \p{Greek} \p{Script=Greek} [[:alpha:]] [[:digit:]x] []a]
    [^]a] [a\]] [\b] [\w-a] [a&&b] [a[b]] [a-z-[b]] [\d\s] [É-ÿ] { } ] {,2} (?i) (?s) (?m)
    (?x) (?#c) \Qa.\E \k<n> (?P=n) (?1) \g<1> \g{-1} (?(1)a|b) # 😀
""".split()
OPENINGS = r"( ( ( (?: (?: (?= (?! (?<= (?<! (?> (?<n> (?P<n> (?i: (?s: (?|".split()
COUNTS = r"* * + + ? ? {2} {1,2} {2,} *? +? ?? {1,2}? {2}? *+ ++".split()
VIM = r"""
    a a b b c A 1 - é . . \. \d \w \s \W \a \u \l \x \h [ab] [^a] [a-c] [[:alpha:]] []a]
    [\d] [a\]] ^ $ \< \> \zs \ze \1 \c \v \V \M \m \_s \%x61 \%d97 \%[ab] \%^ \& ( ) | + ? {
    < = \t [
""".split() + [" "]
VIM_COUNTS = r"* * \+ \= \? \{2} \{1,2} \{-} \{-1,} \{,2} \@= \@! \@<= \@<! \@>".split()
PROBES = "a b aa ab ba abc aab abab cab A AB a1 1 11 a-b a.b _ é É aé λ ] { a{,2} z d pL".split()
PROBES += ["", "a b", " a", "a\tb"]
BREAKS = ["a\n", "a\nb", "\na", "a\r\n", "a\rb"]
ORIGINS = [(name, "") for name in "python pcre java dotnet re2 rust ruby ere vim".split()]
ORIGINS += [("javascript", ""), ("javascript", "iu"), ("python", "s")]


@dataclass(frozen=True)
class Engine:
    name: str
    dialect: str
    program: str
    command: str
    check: str
    flags: str = ""
    # How many of the text before the match, the match and its groups the program prints.
    fields: int | None = None
    by_line: bool = False
    # Java's `\b` took every letter until version 19.
    ascii_only: bool = False
    # Syntax that the dialect has, but Debian's older engine or its tool refuses.
    lacks: tuple[str, ...] = ()

    def is_installed(self) -> bool:
        done = subprocess.run(self.check, shell=True, capture_output=True, check=False)
        return done.returncode == 0

    def runs(self, text: str) -> bool:
        return not any(token in text for token in self.lacks)


@dataclass(frozen=True)
class Case:
    pattern: str
    # What Inferex finds in each probe.
    found: list[object]
    origin: str = ""


def node(flags: str) -> Engine:
    command = f'"$({DRIVER} node)" search.js "{flags}"'
    return Engine(f"node{flags}", "javascript", "search.js", command, f"{DRIVER} node", flags)


ENGINES = [
    Engine("java", "java", "Search.java", "java Search.java", found("javac"),
           lacks=(r"\2", r"\141"), ascii_only=True),
    Engine("go", "re2", "search.go", "go run search.go", found("go"), lacks=("(?<n>",)),
    Engine("mono", "dotnet", "search.cs", "mcs search.cs && mono search.exe", found("mcs", "mono")),
    Engine("ICU", "icu", "search.cpp", "g++ search.cpp -licui18n -licuuc && ./a.out",
           "echo '#include <unicode/regex.h>' | g++ -E -x c++ -"),
    Engine("postgresql", "postgresql", "search.sql", f"mv search.sql main.sql; {DRIVER} postgresql",
           "ls /usr/lib/postgresql/*/bin/postgres", fields=2, by_line=True),
    Engine("rg", "rust", "search.sh", "bash search.sh", found("rg"), fields=0, by_line=True,
           lacks=("(?<n>", r"\<", r"\>", r"\/", r"\_", r"\n", "[a&&b]")),
    Engine("python", "python", "search.py", "python3 -W ignore search.py", found("python3")),
    *map(node, ["", "u", "v", "im"]),
    Engine("php", "pcre", "search.php", "php search.php", found("php")),
    Engine("ruby", "ruby", "search.rb", "ruby search.rb", found("ruby")),
    Engine("regcomp", "ere", "search.c", "gcc search.c && ./a.out", found("gcc"),
           fields=2, by_line=True),
    Engine("nvim", "vim", "search.vim", "nvim --clean -n --headless -S search.vim && cat output",
           found("nvim"), fields=2, by_line=True),
]


def pattern(rng: random.Random, dialect: str, depth: int = 0) -> str:
    vim = dialect == "vim"
    text = ""
    for _ in range(rng.randint(1, 3)):
        if depth < 2 and rng.random() < 0.2:
            opening = rng.choice({"vim": [r"\(", r"\%("], "ere": ["("]}.get(dialect, OPENINGS))
            text += opening + pattern(rng, dialect, depth + 1) + (r"\)" if vim else ")")
        else:
            text += rng.choice(VIM if vim else RARE if rng.random() < 0.2 else COMMON)
        if rng.random() < 0.25:
            text += rng.choice(VIM_COUNTS if vim else COUNTS)
    if rng.random() < 0.15:
        text += (r"\|" if vim else "|") + pattern(rng, dialect, depth + 1)
    return text


def answers(command: str, engine: Engine, folder: str, labels: int = 0) -> list[list[object]]:
    """A row for each pattern. Its first `labels` fields are plain text."""
    done = subprocess.run(command, shell=True, cwd=folder, env=ENVIRONMENT,
                          capture_output=True, timeout=60, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode(errors="replace")[:2000])
    rows = done.stdout.decode(errors="replace").split("\x03\n")[:-1]
    words = ("-", "error", "unknown")
    return [[one if one in words or i < labels else one.split("\x02")[: engine.fields]
             for i, one in enumerate(row.split(SEPARATOR))] for row in rows]


def write(folder: str, name: str, records: list[str]) -> None:
    Path(folder, name).write_bytes("".join(one + SEPARATOR for one in records).encode())


def conversions(run_cases: str, engine: Engine, count: int, folder: str) -> list[Case]:
    """Each comes with what its original finds."""
    rng = random.Random(f"to {engine.name}")
    cases = []
    for dialect, flags in ORIGINS if engine.flags in ("", "u") else []:
        originals = [pattern(rng, dialect) for _ in range(count // len(ORIGINS))]
        write(folder, "patterns", originals)
        rows = answers(f'"{run_cases}" {dialect} "{flags}" {engine.dialect}', engine, folder, 2)
        cases += [Case(str(row[0]), row[2:], f"{dialect} /{original}/{flags} as ")
                  for original, row in zip(originals, rows, strict=True)
                  if len(row) > 1 and row[1] == engine.flags]
    return [case for case in cases if engine.runs(case.pattern)]


def compare(title: str, cases: list[Case], theirs: list[list[object]], probes: list[str]) -> bool:
    report = [
        next(f"  {case.origin}{case.pattern}  on {probe!r}: {a} here, {b} there"
             for probe, a, b in zip(probes, case.found, real) if a != b)
        for case, real in zip(cases, theirs, strict=True)
        if case.found != real
    ]
    valid = sum(real != ["error"] for real in theirs)
    passed = valid > 0 and len(report) <= len(cases) * MAX_DISAGREEMENT
    verdict = "ok" if passed else "FAILED"
    summary = f"{verdict} {title}: {len(report)} of {len(cases)} differ; {valid} are valid"
    print(summary, *(line[:300] for line in sorted(report, key=len)[:16]), sep="\n", flush=True)
    return passed


def check(run_cases: str, engine: Engine, count: int) -> bool:
    rng = random.Random(engine.name)
    patterns = [pattern(rng, engine.dialect) for _ in range(count)]
    # A reference to no group is an error here, where Java only never matches it.
    if engine.name == "java":
        patterns = ["(a)?" + one if r"\1" in one else one for one in patterns]
    patterns = list(filter(engine.runs, patterns))
    probes = PROBES + ([] if engine.by_line else BREAKS)
    probes = [probe for probe in probes if probe.isascii() or not engine.ascii_only]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(PROGRAMS / f"{engine.program}.in", Path(folder, engine.program))
        write(folder, "probes", probes)
        try:
            converted = conversions(run_cases, engine, count, folder)
            write(folder, "patterns", patterns)
            ours = answers(f'"{run_cases}" {engine.dialect} "{engine.flags}"', engine, folder)
            write(folder, "patterns", patterns + [case.pattern for case in converted])
            theirs = answers(engine.command, engine, folder)
        except RuntimeError as error:
            print(f"FAILED {engine.name}: {error}")
            return False
    read = [Case(text, found) for text, found in zip(patterns, ours, strict=True)]
    passed = compare(engine.name, read, theirs[: len(read)], probes)
    if engine.flags in ("", "u"):
        passed &= compare(f"conversions to {engine.name}", converted, theirs[len(read):], probes)
    return passed


def main(run_cases: str, count: str = "400", *names: str) -> int:
    wanted = [engine for engine in ENGINES if not names or engine.name in names]
    installed = [engine for engine in wanted if engine.is_installed()]
    program = os.path.abspath(run_cases)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = all(list(pool.map(lambda engine: check(program, engine, int(count)), installed)))
    missing = [engine.name for engine in wanted if engine not in installed]
    if missing:
        print(f"*** SKIPPED, because they are not installed: {', '.join(missing)} ***")
    if not passed or not wanted or (missing and os.environ.get("CI") == "true"):
        return 1
    return SKIPPED if missing else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
