"""shells.py DEB: the package's man page and completions, in real man, bash, zsh and fish."""

import os
import pty
import re
import select
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DEB = Path(sys.argv.pop(1)).resolve()
FOLDER = tempfile.TemporaryDirectory()
USR = Path(FOLDER.name, "usr")

# What is typed before Tab, and the arguments that the program then gets.
COMPLETIONS = {
    "--nam": "--named-groups",
    "rew": "rewrite",
    "orde": "orders.log",
    "--dialect pyt": "--dialect python",
    "--dialect=pyt": "--dialect=python",
    "-l pyt": "-l python",
    "--negatives orde": "--negatives orders.log",
    "formats --col": "formats --column",
    "formats orde": "formats orders.log",
    "convert x --to rus": "convert x --to rust",
    "formats --nam": "formats --nam",
}

SHELLS = {
    "bash": (["bash", "--norc"], f"source {USR}/share/bash-completion/completions/inferex"),
    "zsh": (["zsh", "-f"], f"fpath=({USR}/share/zsh/vendor-completions $fpath); "
            "autoload compinit; compinit -u -D"),
    "fish": (["fish", "--no-config"], f"source {USR}/share/fish/vendor_completions.d/inferex.fish"),
}


def setUpModule() -> None:
    subprocess.run(["dpkg-deb", "--extract", DEB, FOLDER.name], check=True)
    os.chdir(FOLDER.name)
    Path("orders.log").touch()
    Path("echoes").mkdir()
    Path("echoes/inferex").write_text('#!/bin/sh\necho "got<$*>"\n')
    Path("echoes/inferex").chmod(0o755)


def completed(shell: list[str], setup: str, typed: list[str]) -> list[str]:
    child, terminal = pty.fork()
    if child == 0:
        path = f"{FOLDER.name}/echoes:{os.environ['PATH']}"
        os.execvpe(shell[0], shell, {"PATH": path, "HOME": FOLDER.name, "TERM": "xterm"})

    def arguments_after(keys: str) -> str:
        os.write(terminal, keys.encode())
        shown = b""
        while not (found := re.search(rb"got<(.*)>", shown)):
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 4096)
        return found[1].decode()

    try:
        arguments_after(f"{setup}; inferex\n")
        return [arguments_after(f"inferex {keys}\t\r") for keys in typed]
    finally:
        os.close(terminal)
        os.waitpid(child, 0)


class Shells(unittest.TestCase):
    def test_tab_completes_subcommands_flags_values_and_files(self) -> None:
        for name, (shell, setup) in SHELLS.items():
            with self.subTest(name):
                self.assertEqual(completed(shell, setup, list(COMPLETIONS)),
                                 list(COMPLETIONS.values()))

    def test_the_man_page_has_all_that_help_has(self) -> None:
        page = subprocess.run(["man", "--warnings", "-M", USR / "share/man", "inferex"], text=True,
                              capture_output=True, check=True, env=os.environ | {"MANWIDTH": "200"})
        self.assertEqual(page.stderr, "")
        for command in ["", *re.findall(r"^   inferex (\w+)$", page.stdout, re.MULTILINE)]:
            said = subprocess.check_output([USR / "bin/inferex", *command.split(), "-h"], text=True)
            for flag_or_example in re.findall(r"(?<![\w-])--\w[\w-]+|inferex .*'.*", said):
                self.assertIn(flag_or_example, page.stdout)


if __name__ == "__main__":
    unittest.main()
