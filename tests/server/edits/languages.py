"""The real parsers and interpreters that judge an edit."""

import ast
import json
import subprocess
import tempfile
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path

import yaml

PROGRAMS = Path(__file__).parent / "programs"


class Broken(Exception):
    pass


@dataclass(frozen=True)
class Language:
    id: str
    file: str
    # A shell command that prints the file's values, or a function that returns them.
    evaluate: str | Callable[[str], object]
    # The same for its syntax alone, where that is quick.
    parse: str | Callable[[str], object] | None = None

    def program(self) -> str:
        return (PROGRAMS / f"{self.file}.in").read_text(encoding="utf-8")

    def judge(self, by: str | Callable[[str], object], text: str) -> object:
        if callable(by):
            try:
                return by(text)
            except Exception as error:
                raise Broken(f"{error}\n{text}") from error
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, self.file).write_bytes(text.encode())
            done = subprocess.run(by, shell=True, cwd=folder, capture_output=True, timeout=120)
        if done.returncode != 0:
            raise Broken(f"{(done.stderr + done.stdout).decode(errors='replace')}\n{text}")
        return done.stdout.decode()

    def values(self, text: str) -> object:
        return self.judge(self.evaluate, text)


def run_python(text: str) -> list:
    printed: list = []
    exec(compile(text, "main.py", "exec"), {"print": lambda *values: printed.extend(values)})
    return printed


class Page(HTMLParser):
    def __init__(self, text: str):
        super().__init__()
        self.parts: list = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.parts.append((tag, attrs))

    def handle_data(self, data):
        if data.strip():
            self.parts.append(data)


def all_languages() -> dict[str, Language]:
    ruby = "ruby --disable-gems -W0"
    languages = [
        Language("python", "main.py", run_python, ast.parse),
        Language("javascript", "main.js", "node main.js", "node --check main.js"),
        Language("ruby", "main.rb", f"{ruby} main.rb", f"{ruby} -c main.rb"),
        Language("perl", "main.pl", "perl main.pl", "perl -c main.pl"),
        Language("php", "main.php", "php -n main.php", "php -n -l main.php"),
        Language("shellscript", "main.sh", "bash -e main.sh", "bash -n main.sh"),
        Language("lua", "main.lua", "lua5.4 main.lua", "lua5.4 -e 'assert(loadfile\"main.lua\")'"),
        Language("go", "main.go", "go run main.go", "gofmt -e main.go"),
        Language("rust", "main.rs", "rustc main.rs && ./main"),
        Language("cpp", "main.cpp", "g++ -w main.cpp -o main && ./main", "g++ -w -fsyntax-only *"),
        Language("java", "Main.java", "java Main.java"),
        Language("csharp", "main.cs", "mcs main.cs && mono main.exe"),
        Language("makefile", "main.mk", "make --no-print-directory -f main.mk"),
        Language("json", "main.json", json.loads, json.loads),
        Language("yaml", "main.yaml", yaml.safe_load, yaml.safe_load),
        Language("toml", "main.toml", tomllib.loads, tomllib.loads),
        Language("html", "main.html", lambda text: Page(text).parts),
    ]
    return {language.id: language for language in languages}
