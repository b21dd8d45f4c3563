"""Runs clang-tidy on C++ files, several times faster than one by one.

Most of clang-tidy's time goes to the standard headers. So files of one folder with the same flags
are pasted into one, which keeps their text in the main file, the only one that some checks see.
Whatever fails that way is checked again alone, and only that verdict is reported.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# It supplies Catch2 2 with a main function, so newer systems do not build it; and all that it
# compiles is Catch2's.
EXEMPT = {ROOT / "tests/support/catch_main.cpp"}


@dataclass(frozen=True)
class Command:
    directory: str
    flags: tuple[str, ...]


def read_commands(build: Path) -> dict[Path, Command]:
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = tuple(words[1:words.index("-o")])
        commands[Path(entry["file"]).resolve()] = Command(entry["directory"], flags)
    return commands


def tidy(file: Path, command: Command) -> str:
    """Returns the findings, or nothing if the file is clean."""
    run = subprocess.run(
        ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", file, "--",
         *command.flags, "-ferror-limit=0"],
        cwd=command.directory, capture_output=True, text=True, errors="replace")
    return f"{run.stdout}{run.stderr}{file}: not clean\n" if run.returncode else ""


def suspects_among(files: list[Path], command: Command) -> list[Path]:
    """Checks the files as one. If that fails, returns the files that may be to blame."""
    owners: list[Path] = []
    with tempfile.NamedTemporaryFile(suffix=".cpp") as unit:
        for file in files:
            text = file.read_bytes() + b"\n"
            unit.write(text)
            owners += [file] * text.count(b"\n")
        unit.flush()
        findings = tidy(Path(unit.name), command)
    if not findings:
        return []
    lines = re.findall(rf"^{re.escape(unit.name)}:(\d+):\d+: error", findings, re.MULTILINE)
    return sorted({owners[int(line) - 1] for line in lines}) or files


def check(files: list[Path], command: Command) -> str:
    if len(files) <= 1:
        return "".join(tidy(file, command) for file in files)
    suspects = suspects_among(files, command)
    if not suspects:
        return ""
    if suspects == files:
        return "".join(tidy(file, command) for file in files)
    # Two files may define the same local name, and such an error can hide findings in the rest.
    rest = [file for file in files if file not in suspects]
    return check(suspects, command) + check(rest, command)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    commands = read_commands(arguments.build)
    groups: dict[tuple[Path, Command], list[Path]] = defaultdict(list)
    for file in sorted({file.resolve() for file in arguments.files} - EXEMPT):
        if file not in commands:
            sys.exit(f"{file} is not part of the build, so it cannot be checked")
        groups[file.parent, commands[file]].append(file)

    clean = True
    with ThreadPoolExecutor(arguments.jobs) as pool:
        largest_first = sorted(groups, key=lambda key: -len(groups[key]))
        for findings in pool.map(lambda key: check(groups[key], key[1]), largest_first):
            print(findings, end="", flush=True)
            clean &= not findings
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
