"""A simulated user, who marks the first value and then corrects the first mistake each time."""

import re
from collections.abc import Callable
from typing import Any

Span = tuple[int, int, int]
Message = dict[str, Any]
MAX_EXAMPLES = 4


def params_for(lines: list[str], marks: list[Span], unmarks: list[Span]) -> Message:
    def spans(given: list[Span]) -> list[Message]:
        return [{"line": line, "start": start, "end": end} for line, start, end in given]

    return {"lines": lines, "marks": spans(marks), "unmarks": spans(unmarks), "dialect": "python"}


def solve(task: Message, field: str, ask: Callable[[Message], Message]) -> Message | None:
    """The parameters of the request that found all the values and no other, if one did."""
    wanted = {(line, start, end) for line, start, end in task["fields"][field]}
    marks: list[Span] = [min(wanted)]
    unmarks: list[Span] = []
    while len(marks) + len(unmarks) <= MAX_EXAMPLES:
        params = params_for(task["lines"], marks, unmarks)
        candidates = ask(params)["candidates"]
        if not candidates:
            return None
        group = candidates[0]["group"]
        found = {
            (number, match.start(group), match.end(group))
            for number, line in enumerate(task["lines"])
            for match in re.finditer(candidates[0]["regex"], line)
        }
        if found == wanted:
            return params
        line = min(found ^ wanted)[0]
        if missed := [span for span in wanted - found if span[0] == line]:
            marks.append(min(missed))
        else:
            unmarks.append(min(found - wanted))
    return None
