"""Figures and tables as docs/speed.md shows them."""

from collections.abc import Iterable, Sequence

Row = Sequence[str]


def ms(value: float) -> str:
    if value >= 1000:
        return f"{value / 1000:.1f} s"
    return f"{value:.0f} ms" if value >= 10 else f"{value:.2g} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.{1 if size < 1e8 else 0}f} MB"


def against(ours: float, theirs: float, peer: str) -> str:
    verdict = "faster" if ours <= theirs else "slower"
    ratio = max(ours, theirs) / min(ours, theirs)
    return f"{ms(ours)}: {ratio:.1f} times {verdict} than {peer} ({ms(theirs)})"


def target(work: str, goal: str, measured: str, met: bool) -> Row:
    return (work, goal, measured, "yes" if met else "**no**")


def print_table(title: str, header: Row, rows: Iterable[Row]) -> None:
    print(f"### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
