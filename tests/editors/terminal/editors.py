"""Helix and Emacs in tmux, set up as the manual says and worked by keyboard."""

import contextlib
import os
import re
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

MANUAL = Path(__file__).parents[3] / "docs/other-editors.md"
TIMEOUT_SECONDS = 60
RETRY_SECONDS = 1
T = TypeVar("T")


def manuals_block(language: str) -> str:
    [block] = re.findall(f"```{language}\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    return str(block)


class Editor(ABC):
    """Lines and columns count from 1."""

    # Patterns for the screen: once it has started, and while the file has unsaved changes.
    greeting: str
    modified: str

    def __init__(self, home: Path, binary: Path) -> None:
        self.home = home
        self.file = home
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("XDG_", "TMUX"))}
        self.environment.update(HOME=str(home), LC_ALL="C.UTF-8",
                                PATH=f"{binary.parent}:{os.environ['PATH']}")
        self.tmux("new-session", "-d", "-x", "200", "-y", "50", "-c", str(home), *self.set_up())

    @abstractmethod
    def set_up(self) -> list[str]:
        """Writes the configuration, and returns the command line."""

    @abstractmethod
    def visit(self) -> None: ...

    @abstractmethod
    def save(self) -> None: ...

    @abstractmethod
    def go_to(self, line: int, column: int = 1) -> None: ...

    @abstractmethod
    def select_lines(self, first: int, count: int) -> None: ...

    @abstractmethod
    def select_characters(self, count: int) -> None: ...

    @abstractmethod
    def insert(self, text: str) -> None: ...

    @abstractmethod
    def act(self, title: str) -> None:
        """Runs the code action whose title starts so."""

    @abstractmethod
    def answer(self, question: str, title: str) -> None: ...

    @abstractmethod
    def hover(self, wanted: str) -> None: ...

    @abstractmethod
    def sees_lit(self, *messages: str) -> None: ...

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-f", os.devnull, "-S", str(self.home / "tmux"), *arguments]
        return subprocess.check_output(command, env=self.environment, encoding="utf-8")

    def quit(self) -> None:
        self.tmux("kill-server")

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def type(self, text: str) -> None:
        self.tmux("send-keys", "-l", "--", text)

    def screen(self) -> str:
        return re.sub(" +$", "", self.tmux("capture-pane", "-p", "-J"), flags=re.M)

    def until(self, what: str, condition: Callable[[], T | None]) -> T:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline, f"no {what} on the screen:\n{self.screen()}"
            time.sleep(0.01)
        return value

    def sees(self, pattern: str) -> re.Match[str]:
        return self.until(pattern, lambda: re.search(pattern, self.screen(), re.M))

    def open(self, name: str, lines: list[str]) -> None:
        self.file = self.home / name
        self.file.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        self.visit()

    def saved_lines(self) -> list[str]:
        """Waits for an edit, and saves it."""
        self.sees(self.modified)
        before = self.file.read_text(encoding="utf-8")
        self.save()

        def new_lines() -> list[str] | None:
            with contextlib.suppress(FileNotFoundError):  # Helix moves the old file away first.
                text = self.file.read_text(encoding="utf-8")
                return text.splitlines() if text != before else None
            return None

        self.until("saved buffer", lambda: not re.search(self.modified, self.screen()))
        return self.until("saved file", new_lines)


class Helix(Editor):
    greeting = r"\[scratch\]"
    modified = r"\[\+\]"

    def set_up(self) -> list[str]:
        folder = self.home / ".config/helix"
        folder.mkdir(parents=True)
        (folder / "languages.toml").write_text(manuals_block("toml"))
        # The border shows where a menu starts. A lone Escape could be read as part of the next key.
        (folder / "config.toml").write_text(
            'editor.popup-border = "all"\nkeys.insert.C-g = "normal_mode"\n')
        return ["hx"]

    def visit(self) -> None:
        self.type(f":open {self.file.name}\r")
        self.sees(f"NOR +{self.file.name}")
        # Only the server's answer shows that it has the file.
        self.until("server", lambda: "│" in self.screen() or self.ask_server())
        self.press("C-c")
        self.until("closed menu", lambda: "│" not in self.screen())

    def ask_server(self) -> None:
        self.type(" a")
        deadline = time.monotonic() + RETRY_SECONDS
        self.until("answer", lambda: "│" in self.screen() or time.monotonic() > deadline)

    def save(self) -> None:
        self.type(":write\r")

    def go_to(self, line: int, column: int = 1) -> None:
        self.type(f"{line}G" + "l" * (column - 1))

    def select_lines(self, first: int, count: int) -> None:
        self.type(f"{first}G{count}x")

    def select_characters(self, count: int) -> None:
        self.type(f"v{count - 1}lv")

    def insert(self, text: str) -> None:
        self.type(f"i{text}\a")

    def act(self, title: str) -> None:
        self.type(" a")
        self.sees("│ ?" + re.escape(title))
        rows = re.findall("^[^│\n]*│ ?(.*)", self.screen(), re.M)
        index = next(index for index, row in enumerate(rows) if row.startswith(title))
        self.press(*["Down"] * index, "Enter")
        self.until("closed menu", lambda: "│" not in self.screen())

    def answer(self, question: str, title: str) -> None:
        self.sees(question + ".*open the code actions again")
        self.act(title)

    def hover(self, wanted: str) -> None:
        self.type(" k")
        self.sees(wanted)
        self.press("C-c")

    def sees_lit(self, *messages: str) -> None:
        self.until("marks", lambda: len(re.findall("^●", self.screen(), re.M)) == len(messages))
        self.type(" d")
        self.sees("(?s)" + ".*".join(messages))
        self.press("C-c")
        self.until("closed picker", lambda: "│" not in self.screen())


class Emacs(Editor):
    greeting = r"\*scratch\*"
    modified = r":\*\*[- ]+F1"

    def set_up(self) -> list[str]:
        folder = self.home / ".emacs.d"
        folder.mkdir()
        (folder / "init.el").write_text(manuals_block("elisp"))
        # Compiling Eglot to native code would take longer than the tests.
        (folder / "early-init.el").write_text("(setq native-comp-deferred-compilation nil)")
        return ["emacs", "--no-window-system", "--no-splash"]

    def command(self, name: str) -> None:
        self.press("M-x", name, "Enter")

    def visit(self) -> None:
        self.press("C-x", "1", "C-x", "C-f", self.file.name, "Enter")
        self.sees(f"(?i){self.file.name} .*eglot:")

    def save(self) -> None:
        self.press("C-x", "C-s")

    def go_to(self, line: int, column: int = 1) -> None:
        self.press("C-Space", "C-Space")  # Ends any selection.
        self.press("M-g", "g", str(line), "Enter", *["C-f"] * (column - 1))

    def select_lines(self, first: int, count: int) -> None:
        self.go_to(first)
        self.press("C-Space", *["C-n"] * count)

    def select_characters(self, count: int) -> None:
        self.press("C-Space", *["C-f"] * count)

    def insert(self, text: str) -> None:
        self.type(text)

    def complete(self, title: str) -> None:
        self.type(title.replace(" ", "\x11 ") + "\r")  # C-q, since a bare space completes.

    def act(self, title: str) -> None:
        self.press("C-c", "a")
        self.sees("Pick an action")
        self.complete(title)

    def answer(self, question: str, title: str) -> None:
        self.sees(question + ".*\n.*Choose an option")
        self.press("C-a", "C-k")
        self.complete(title)

    def hover(self, wanted: str) -> None:
        self.sees("Inferex ·")
        self.command("eldoc-doc-buffer")
        self.sees(wanted)
        self.press("C-x", "1")

    def sees_lit(self, *messages: str) -> None:
        self.sees(rf"\[0 ({len(messages)}|0 {len(messages)})\]")
        self.command("flymake-show-buffer-diagnostics")
        self.sees("(?s)" + ".*".join(messages))
        self.press("C-x", "1")
