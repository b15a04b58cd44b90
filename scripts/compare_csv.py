"""Checks that a CSV file of today's baem keeps what a release wrote. `check-release` calls it.

Usage: compare_csv.py OLD NEW [COLUMN...]

The new header must start with the old one, and the cells must agree outside the given columns.
With the column `all`, only the headers are compared.
"""

from __future__ import annotations

import csv
import sys

# `check-release` writes this time into a journal, to tell stored results from new ones.
STORED_WALL_MS = "7777"
# A solver's heaviest warm runs are repeated fresh, and timing decides which those are.
MOST_REPEATED_RUNS = 2


def read(path: str) -> list[list[str]]:
    with open(path, encoding="utf-8") as file:
        return list(csv.reader(file))


def compare(old_path: str, new_path: str, ignored: list[str]) -> None:
    header, *old_rows = read(old_path)
    new_header, *new_rows = read(new_path)
    if new_header[: len(header)] != header:
        sys.exit(f"columns {header} became {new_header}")
    if ignored == ["all"]:
        return
    if header[0] == "key":
        # This is about.csv, which grows by rows.
        new_rows = new_rows[: len(old_rows)]
    if not old_rows or len(old_rows) != len(new_rows):
        sys.exit(f"{len(old_rows)} rows became {len(new_rows)}")

    repeated_runs = 0
    for old_cells, new_cells in zip(old_rows, new_rows):
        old = dict(zip(header, old_cells))
        new = dict(zip(header, new_cells))
        is_stored = old.get("wall_ms") == STORED_WALL_MS
        is_repeated = is_stored and old["mode"] == "warm" and new["mode"] == "fresh"
        if is_repeated and ignored and repeated_runs < MOST_REPEATED_RUNS:
            is_stored = False
            repeated_runs += 1
        # A later release may find a cause where the old one knew none.
        if old.get("diagnosis") == "no known mistake":
            old["diagnosis"] = new["diagnosis"]
            old["in_common"] = new["in_common"]
        # A stored result must come back whole, with its measurements.
        compared = header if is_stored else [column for column in header if column not in ignored]
        if any(old[column] != new[column] for column in compared):
            sys.exit(f"{old} became {new}")


compare(sys.argv[1], sys.argv[2], sys.argv[3:])
