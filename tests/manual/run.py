"""Runs every `console` block of the README and the manual, and compares what it prints.

A page is one shell, which starts beside a copy of docs/samples.
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
# A command with its `> ` lines, then its output.
STEP = re.compile(r"^(\$ \S.*\n(?:>(?: .*)?\n)*)(?:(?!\$ \S).*\n)*", re.MULTILINE)


def outputs_of(commands, binary):
    script = "".join(re.sub(r"(?m)^[$>] ?", "", command) + "printf '\\0'\n" for command in commands)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "docs/samples", Path(folder, "docs/samples"))
        done = subprocess.run(
            ["bash", "-c", script], cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8", timeout=120,
            env=os.environ | {"PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}"})
    return iter(done.stdout.split("\0"))


def as_run(text, binary):
    """The page, with what its commands print now."""
    commands = [command for block in BLOCK.findall(text) for command in STEP.findall(block)]
    outputs = outputs_of(commands, binary)
    return BLOCK.sub(lambda block: STEP.sub(lambda step: step[1] + next(outputs), block[0]), text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--update", action="store_true", help="write the outputs into the pages")
    arguments = parser.parse_args()
    blocks = stale = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        blocks += len(BLOCK.findall(text))
        actual = as_run(text, arguments.binary.resolve())
        if actual == text:
            continue
        stale += 1
        sys.stdout.writelines(difflib.unified_diff(
            text.splitlines(True), actual.splitlines(True), page.name, "as run", n=1))
        if arguments.update:
            page.write_text(actual, encoding="utf-8")
    print(f"{blocks} blocks; {stale} pages differ")
    return 1 if blocks == 0 or (stale and not arguments.update) else 0


sys.exit(main())
