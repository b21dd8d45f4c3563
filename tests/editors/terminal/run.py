"""Usage: run.py helix|emacs BINARY [PART OF A TEST'S NAME]

Uses each feature in a real editor that has no Inferex plugin. Needs it and tmux on PATH."""

import re
import sys
import tempfile
import traceback
from pathlib import Path

from editors import Editor, Emacs, Helix

CODES = ["AB-1234", "XY-56789", "QRS-204"]


def assert_separates(regex: str, accepted: list[str], rejected: list[str]) -> None:
    matched = [line for line in accepted + rejected if re.search(regex, line)]
    assert matched == accepted, f"{regex} matches {matched}"


def insert_below(editor: Editor, name: str) -> str:
    editor.open(name, CODES)
    editor.select_lines(1, 3)
    editor.act("Insert regex below")
    *samples, regex = editor.saved_lines()
    assert samples == CODES, samples
    return regex


def test_insert_hover_and_swap(editor: Editor) -> None:
    regex = insert_below(editor, "insert.txt")
    assert_separates(regex, CODES, ["hello"])
    editor.go_to(4, 3)
    editor.hover(r"3 samples(?s:.*)matches 3 lines")
    editor.act("Swap for ^[A-Z]{2,3}")
    swapped = editor.saved_lines()[3]
    assert swapped != regex
    assert_separates(swapped, CODES, ["hello"])


def test_choose(editor: Editor) -> None:
    editor.open("choose.txt", CODES)
    editor.select_lines(1, 3)
    editor.act("Choose a regex")
    editor.answer("choose a regex for 3 samples", "2.")
    assert_separates(editor.saved_lines()[3], CODES, ["hello"])


def test_refine(editor: Editor) -> None:
    regex = insert_below(editor, "refine.txt")
    editor.go_to(4, 3)
    editor.act("Refine")
    text = editor.sees(r'Should "(.*)" match\?')[1]
    matched = bool(re.search(regex, text))
    editor.answer("Should", "No" if matched else "Yes")
    editor.answer(f'Should "(?!{re.escape(text)}")', "Finish")
    refined = editor.saved_lines()[3]
    assert_separates(refined, CODES + [text] * (not matched), [text] * matched)


def test_insert_here_in_code(editor: Editor) -> None:
    editor.open("here.log", CODES)
    editor.select_lines(1, 3)
    editor.act("Insert regex below")
    editor.saved_lines()
    name, before, after = ("a.py", 'é = re.compile(r"', '")') if isinstance(editor, Helix) else (
        "a.sh", "grep é | grep -E '", "' ids")
    editor.open(name, [before + after])
    editor.go_to(1, len(before) + 1)
    editor.act("Insert regex here")
    [line] = editor.saved_lines()
    assert line.startswith(before) and line.endswith(after), line
    regex = line[len(before):-len(after)]
    assert r"\d" not in regex, "it is in the dialect of plain text"
    assert_separates(regex, CODES, ["hello"])


def test_find(editor: Editor) -> None:
    users = ["é login user=alice ok", "test user=nobody ok", "é login user=bob ok", "idle"]
    editor.open("find.log", users)
    editor.go_to(1, 14)
    editor.select_characters(5)
    editor.act("Find similar values")
    editor.sees_lit(*["a similar value"] * 3)
    editor.go_to(2, 12)
    editor.act("Strike out this value")
    editor.sees_lit(*["a similar value"] * 2)
    editor.go_to(4)
    editor.act("Insert the regex")
    regex = editor.saved_lines()[4]
    assert [re.findall(regex, line) for line in users] == [["alice"], [], ["bob"], []], regex


def test_repeat(editor: Editor) -> None:
    editor.open("repeat.txt", ["é took 14 in all", "é took 368 in all", "idle", "took 5 in all"])
    editor.go_to(1, 10)
    editor.insert("ms")
    editor.saved_lines()
    editor.act("Repeat this edit")
    editor.answer("Repeat the edit of line 1 on 2 other lines", "Apply")
    assert editor.saved_lines() == ["é took 14ms in all", "é took 368ms in all", "idle",
                                    "took 5ms in all"]


def test_formats(editor: Editor) -> None:
    jobs = [f"job {number * 7} took {number * 31} ms" for number in range(12)]
    editor.open("formats.log", [*jobs[:5], "Segmentation fault", *jobs[5:]])
    editor.go_to(1)
    editor.act("List formats")
    editor.answer("1 format and 1 odd line", "Keep")
    editor.sees_lit("fits no format: Segmentation fault")


def test_explain_test_repair_and_convert(editor: Editor) -> None:
    editor.open("typed.txt", [r"^[A-z]{2}-\d{2}$", "AB-12", "AB-123"])
    editor.go_to(1, 3)
    editor.hover("Problem(?s:.*)2 digits")
    editor.act("Fix the regex")
    assert editor.saved_lines()[0] == r"^[A-Za-z]{2}-\d{2}$"
    editor.select_lines(2, 2)
    editor.act("Test these lines")
    editor.sees("1 of 2 lines matches")
    editor.select_lines(2, 2)
    editor.act("Also match")
    assert_separates(editor.saved_lines()[0], ["AB-12", "AB-123"], ["AB-", "A-12"])
    editor.go_to(1, 3)
    editor.act("Convert the regex")
    editor.answer("which language", "go")
    editor.sees(r"`\^\[A-Za-z\]\{2\}-")


def main() -> None:
    kind = {"helix": Helix, "emacs": Emacs}[sys.argv[1]]
    wanted = "".join(sys.argv[3:])
    tests = [test for name, test in globals().items()
             if name.startswith("test_") and wanted in name]
    failed = 0
    for test in tests:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            editor = kind(Path(home), Path(sys.argv[2]).resolve())
            try:
                editor.sees(editor.greeting)
                test(editor)
                print("ok   ", test.__name__, flush=True)
            except AssertionError:
                failed += 1
                print("FAIL ", test.__name__, traceback.format_exc(), flush=True)
            finally:
                editor.quit()
    print(f"{sys.argv[1]}: {len(tests) - failed} passed, {failed} failed")
    sys.exit(failed > 0 or not tests)


main()
