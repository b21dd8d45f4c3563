"""Times Inferex beside grex and grep, and prints the tables of docs/speed.md.

Needs Linux, and grex and GNU time on PATH. A suite holds one JSON task a line, with `examples`.
The suites named columns, logs and paper-optima have rows of their own.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import audit
import editing
import explaining
import find
import inference
import inputs
import repairing
import rewriting
from report import print_table

TABLES = ("inference", "editing", "find", "audit", "explain", "repair", "rewriting", "growth",
          "editors")
TIMES = ("Work", "Time")
GROWTH = ("Input bytes", "Time", "ns a byte", "Peak memory")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 tools/bench_speed", description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("suites", type=Path, nargs="*", metavar="SUITE.jsonl")
    parser.add_argument("--log", type=Path, action="append", default=[], help="a real log to time")
    parser.add_argument("--only", choices=TABLES, action="append", help="print only this table")
    args = parser.parse_args()
    tables = args.only or TABLES
    for tool in ("grex", "time"):
        if not shutil.which(tool):
            parser.error(f"{tool} is not on PATH")

    binary = args.binary.resolve()
    access_log = inputs.access_log(1_000_000)
    suites = {path.stem: inputs.load(path) for path in args.suites}
    with tempfile.TemporaryDirectory() as folder:
        bench = inference.Bench(binary, Path(folder), suites, args.log)
        if "inference" in tables:
            print_table("Inference", TIMES, inference.rows(bench, access_log))
        if "editing" in tables:
            print_table("While editing", TIMES, editing.rows(binary, access_log))
        if "find" in tables:
            print_table("Find by example", TIMES, find.rows(binary, access_log))
        if "audit" in tables:
            print_table("Formats and odd lines", TIMES, audit.rows(bench, access_log))
        if "explain" in tables:
            print_table("A typed regex", TIMES, explaining.rows(bench, access_log))
        if "repair" in tables:
            print_table("Repairing", TIMES, repairing.rows(binary))
        if "rewriting" in tables:
            print_table("Repeating an edit", TIMES, rewriting.rows(binary))
        if "growth" in tables:
            print_table("Growth in lines", ("Access-log lines", *GROWTH),
                        inference.growth_in_lines(bench, access_log))
            print_table("Growth in line length", ("Bytes in each of 8 lines", *GROWTH),
                        inference.growth_in_length(bench))
    if "editors" in tables:
        print_table("In the editors", ("Editor", "Lines in the file", "Feature", "Time"),
                    editing.editors(binary))


main()
