#!/usr/bin/env python3
"""Compares the placements that `blocks analyze` finds with reference answers.

Usage: oracle.py PLACEMENTS_FILE

Each line of the file is `BOARD PIECE COUNT PLACEMENT...`, and a placement is its four cells, as in
`3,0;4,0;5,0;4,1`. The answers are for plain SRS without 180s, which the retro rules use.
"""

import sys
from pathlib import Path

from checking import Check, report, run_blocks_json

Cell = list[int]
Placement = list[Cell]


def parse_cell(text: str) -> Cell:
    return [int(coordinate) for coordinate in text.split(",")]


def parse_placement(text: str) -> Placement:
    return sorted(parse_cell(cell) for cell in text.split(";"))


def check_line(line: str) -> Check:
    board, piece, _count, *placements = line.split()
    expected = sorted(parse_placement(placement) for placement in placements)
    analysis = run_blocks_json("analyze", "--rules", "retro", "--board", board, "--queue", piece)
    found = sorted(sorted(placement["cells"]) for placement in analysis["placements"])
    return Check(f"{board} {piece}", found == expected)


def main() -> int:
    lines = Path(sys.argv[1]).read_text().splitlines()
    return report(check_line(line) for line in lines)


if __name__ == "__main__":
    sys.exit(main())
