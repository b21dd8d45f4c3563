"""Figures and tables as docs/speed.md shows them."""

from collections.abc import Iterable, Sequence
from statistics import median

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


def spread(times: Iterable[float]) -> str:
    ordered = sorted(times)
    p99 = f", p99 {ms(ordered[len(ordered) * 99 // 100])}" if len(ordered) >= 100 else ""
    return f"Median {ms(median(ordered))}{p99}, slowest {ms(ordered[-1])}"


def print_table(title: str, header: Row, rows: Iterable[Row]) -> None:
    print(f"### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
