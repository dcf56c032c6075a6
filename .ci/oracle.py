#!/usr/bin/env python3
"""Compares `blocks analyze` with reference placements: lines of `ROWS PIECE COUNT CELLS...`.

They are for plain SRS without a 180 turn, which is how the retro rules turn.
"""

import json
import subprocess
import sys
from pathlib import Path

Placement = list[list[int]]


def found(rows: str, piece: str) -> list[Placement]:
    command = ["./blocks", "analyze", "--rules", "retro", "--board", rows, "--queue", piece, "--json"]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return sorted(sorted(entry["cells"]) for entry in answer["placements"])


def expected(words: list[str]) -> list[Placement]:
    return sorted(sorted([int(n) for n in cell.split(",")] for cell in word.split(";")) for word in words)


def main() -> int:
    cases = [line.split() for line in Path(sys.argv[1]).read_text().splitlines()]
    wrong = [case[:2] for case in cases if found(case[0], case[1]) != expected(case[3:])]
    for rows, piece in wrong:
        print("differs:", rows, piece)
    print(f"{len(cases) - len(wrong)} passed, {len(wrong)} failed")
    return 1 if wrong or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
