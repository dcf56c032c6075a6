#!/usr/bin/env python3
"""Checks `blocks fumen`, `export` and `solve` against outside answers.

Usage: practice.py ORACLE_FOLDER [NODE_MODULES]. With the second, what blocks writes is read back by
the npm package tetris-fumen that is installed there.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Check = tuple[str, bool]

# Board, height, pattern, and how many of its queues solution-finder solves.
SHARES = [
    ("LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT", "4", "I,*p4", 711, 840),
    ("LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT", "4", "*p4", 514, 840),
    ("##.....#../#....#####/##...#####", "4", "*p7", 3494, 5040),
    ("#.......##/#.......##/###.....##/##....####/###.######", "5", "*p7", 4994, 5040),
]

DECODE = """
const pages = require('tetris-fumen').decoder.decode(require('fs').readFileSync(0, 'utf8').trim());
console.log(JSON.stringify(pages.map(page => ({
  board: page.field.str({reduced: true, separator: '/', garbage: false})
    .replaceAll('_', '.').replaceAll('X', '#'),
  piece: page.operation ? page.operation.type : null,
  cells: page.operation ? page.mino().positions().map(p => [p.x, p.y])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]) : null,
  comment: page.comment}))));
"""


def blocks(*arguments: str) -> str:
    return subprocess.run(["./blocks", *arguments], capture_output=True, check=True, text=True).stdout


def answer(*arguments: str) -> Any:
    return json.loads(blocks(*arguments, "--json"))


def cases(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def clears(rows: str, moves: list[Any]) -> bool:
    """Whether the moves, each on the board as it then is, leave nothing."""
    board = [{x for x, mark in enumerate(row) if mark != "."} for row in reversed(rows.split("/"))]
    for move in moves:
        board += [set() for _ in range(4)]
        for x, y in move["cells"]:
            if x in board[y] or move["keys"][-1] != "drop":
                return False
            board[y].add(x)
        board = [row for row in board if len(row) < 10]
    return not any(board)


def solving(oracle: Path) -> Iterator[Check]:
    for case in cases(oracle / "perfect-clears.jsonl"):
        for turns in ([], ["--no-180"]):
            flags = ["--board", case["board"], "--queue", case["queue"], "--height", str(case["height"])]
            found = answer("solve", *flags, *turns)
            proved = not found["solvable"] or clears(case["board"], found["moves"])
            yield " ".join(flags + turns), found["solvable"] == case["solvable"] and proved
    for board, height, pattern, solved, total in SHARES:
        found = answer("solve", "--board", board, "--height", height, "--queue", pattern, "--no-180")
        yield f"{board} {pattern}", found == {"solved": solved, "total": total}


def reading(oracle: Path) -> Iterator[Check]:
    for case in cases(oracle / "fumen.jsonl"):
        yield case["text"], answer("fumen", case["text"])["pages"] == case["pages"]


def writing(oracle: Path, modules: str) -> Iterator[Check]:
    def read_back(fumen: str) -> Any:
        node = subprocess.run(["node", "-e", DECODE], input=fumen, capture_output=True, check=True,
                              text=True, env={**os.environ, "NODE_PATH": modules})
        return json.loads(node.stdout)

    for replay in sorted(Path("tests/golden").glob("guideline-*.replay")):
        game = answer("verify", str(replay))
        fumen = blocks("export", str(replay), "-", "--format", "fumen")
        pages = read_back(fumen)
        whole = len(pages) == game["pieces"] + 1 and pages[-1]["board"] == game["board"]
        yield str(replay), whole and pages == answer("fumen", fumen)["pages"]
    for case in cases(oracle / "perfect-clears.jsonl")[::4]:
        board, queue = case["board"], case["queue"]
        pages = read_back(blocks("export", "-", "--board", board, "--queue", queue, "--hold", "T"))
        quiz = f"#Q=[T]({queue[0]}){queue[1:]}"
        yield board, pages == [{"board": board, "piece": None, "cells": None, "comment": quiz}]


def main() -> int:
    oracle = Path(sys.argv[1])
    checks = list(writing(oracle, sys.argv[2])) if sys.argv[2:] else [*reading(oracle), *solving(oracle)]
    wrong = [name for name, right in checks if not right]
    for name in wrong:
        print("differs:", name)
    print(f"{len(checks) - len(wrong)} passed, {len(wrong)} failed")
    return 1 if wrong or not checks else 0


if __name__ == "__main__":
    sys.exit(main())
