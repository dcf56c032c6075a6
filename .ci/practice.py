#!/usr/bin/env python3
"""Compares `blocks fumen`, `blocks solve` and `blocks export` with the answers of other programs.

Usage: practice.py ORACLE_FOLDER               checks the fumen decoder and the solver
       practice.py ORACLE_FOLDER NODE_MODULES  checks exported fumens, by decoding them with the
                                               npm package tetris-fumen in NODE_MODULES
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from checking import TIMEOUT_SECONDS, Check, report, run_blocks, run_blocks_json

BOARD_WIDTH = 10
MAX_PIECE_HEIGHT = 4


class SolveRate(NamedTuple):
    """How many of a pattern's queues have a perfect clear, according to solution-finder."""

    board: str
    height: int
    pattern: str
    solved: int
    total: int


SOLVE_RATES = [
    SolveRate("LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT", 4, "I,*p4", 711, 840),
    SolveRate("LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT", 4, "*p4", 514, 840),
    SolveRate("##.....#../#....#####/##...#####", 4, "*p7", 3494, 5040),
    SolveRate("#.......##/#.......##/###.....##/##....####/###.######", 5, "*p7", 4994, 5040),
]

# This script decodes the fumen on its input, and prints the pages as `blocks fumen --json` does.
DECODE_SCRIPT = """
const {decoder} = require('tetris-fumen');
const fumen = require('fs').readFileSync(0, 'utf8').trim();

const boardOf = page => page.field.str({reduced: true, separator: '/', garbage: false})
  .replaceAll('_', '.').replaceAll('X', '#');
const cellsOf = page => page.mino().positions().map(cell => [cell.x, cell.y])
  .sort((a, b) => a[0] - b[0] || a[1] - b[1]);

console.log(JSON.stringify(decoder.decode(fumen).map(page => ({
  board: boardOf(page),
  piece: page.operation ? page.operation.type : null,
  cells: page.operation ? cellsOf(page) : null,
  comment: page.comment,
}))));
"""


def read_json_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def is_perfect_clear(board: str, moves: list[Any]) -> bool:
    """Plays the moves on the board, and returns whether they fit and leave the board empty."""
    # Each row is the set of its filled columns, and the bottom row comes first.
    rows = [{x for x, cell in enumerate(row) if cell != "."} for row in reversed(board.split("/"))]
    for move in moves:
        if move["keys"][-1] != "drop":
            return False
        rows += [set() for _ in range(MAX_PIECE_HEIGHT)]
        for x, y in move["cells"]:
            if x in rows[y]:
                return False
            rows[y].add(x)
        rows = [row for row in rows if len(row) < BOARD_WIDTH]
    return not any(rows)


def check_solutions(oracle: Path) -> Iterator[Check]:
    """The solver must agree on which queues are solvable, and each solution must work."""
    for case in read_json_lines(oracle / "perfect-clears.jsonl"):
        board, queue, height = case["board"], case["queue"], str(case["height"])
        puzzle = ["--board", board, "--queue", queue, "--height", height]
        for flags in (puzzle, [*puzzle, "--no-180"]):
            result = run_blocks_json("solve", *flags)
            agrees = result["solvable"] == case["solvable"]
            works = not result["solvable"] or is_perfect_clear(board, result["moves"])
            yield Check(" ".join(flags), agrees and works)


def check_solve_rates() -> Iterator[Check]:
    for rate in SOLVE_RATES:
        flags = ["--board", rate.board, "--height", str(rate.height), "--queue", rate.pattern]
        result = run_blocks_json("solve", *flags, "--no-180")
        counts = (result["solved"], result["total"])
        yield Check(" ".join(flags), counts == (rate.solved, rate.total))


def check_fumen_decoder(oracle: Path) -> Iterator[Check]:
    for case in read_json_lines(oracle / "fumen.jsonl"):
        yield Check(case["text"], run_blocks_json("fumen", case["text"])["pages"] == case["pages"])


def decode_with_library(fumen: str, node_modules: str) -> Any:
    output = subprocess.check_output(
        ["node", "-e", DECODE_SCRIPT],
        input=fumen,
        text=True,
        env={**os.environ, "NODE_PATH": node_modules},
        timeout=TIMEOUT_SECONDS,
    )
    return json.loads(output)


def check_exported_games(node_modules: str) -> Iterator[Check]:
    """An exported game must have a page for each piece, and then one with the final board."""
    for replay in sorted(Path("tests/golden").glob("guideline-*.replay")):
        game = run_blocks_json("verify", str(replay))
        fumen = run_blocks("export", str(replay), "-", "--format", "fumen")
        pages = decode_with_library(fumen, node_modules)
        complete = len(pages) == game["pieces"] + 1 and pages[-1]["board"] == game["board"]
        decoders_agree = pages == run_blocks_json("fumen", fumen)["pages"]
        yield Check(str(replay), complete and decoders_agree)


def check_exported_positions(oracle: Path, node_modules: str) -> Iterator[Check]:
    """An exported position must be one page, with the hold and the queue in a quiz comment."""
    # Starting node is slow, so only every fourth position is checked.
    for case in read_json_lines(oracle / "perfect-clears.jsonl")[::4]:
        board, queue = case["board"], case["queue"]
        fumen = run_blocks("export", "-", "--board", board, "--queue", queue, "--hold", "T")
        quiz = f"#Q=[T]({queue[0]}){queue[1:]}"
        expected = [{"board": board, "piece": None, "cells": None, "comment": quiz}]
        yield Check(board, decode_with_library(fumen, node_modules) == expected)


def main() -> int:
    oracle = Path(sys.argv[1])
    if len(sys.argv) == 2:
        groups = [check_fumen_decoder(oracle), check_solutions(oracle), check_solve_rates()]
    else:
        modules = sys.argv[2]
        groups = [check_exported_games(modules), check_exported_positions(oracle, modules)]
    return report(chain.from_iterable(groups))


if __name__ == "__main__":
    sys.exit(main())
