#!/usr/bin/env python3
"""Compares `blocks solve` and `blocks cover` with the setup studies of solution-finder and pcf.

Usage: studies.py STUDIES_JSONL
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from checking import Check, report, run_blocks_json


def run_case(case: Any, command: str, board: str, *flags: str) -> Any:
    queue = case.get("pattern") or case["queue"]
    if "height" in case:
        flags += ("--height", str(case["height"]))
    if not case["half_turn"]:
        flags += ("--no-180",)
    return run_blocks_json(command, "--board", board, "--queue", queue, *flags)


def check_percent(case: Any) -> Iterator[Check]:
    """The plain count takes a shortcut that the list of failing queues cannot, so both are run."""
    counted = run_case(case, "solve", case["board"])
    yield Check("counts", (counted["solved"], counted["total"]) == (case["solved"], case["total"]))
    listed = run_case(case, "solve", case["board"], "--failing")
    yield Check("failing", listed["failing"] == sorted(case["failing"]))


def check_path(case: Any) -> Iterator[Check]:
    result = run_case(case, "solve", case["board"], "--all", "--minimal", "--saves", "--fumen")
    yield Check("solutions", len(result["solutions"]) == case["unique"])
    yield Check("minimal", len(result["minimal"]) == case["strict_minimal"])
    yield Check("proof", result["minimal_proved"])
    yield Check("saves", result["saves"] == case["queues_that_can_save"])
    # `cover` reads the fumen of the minimal set as a list of alternatives, and takes no height.
    without_height = {name: value for name, value in case.items() if name != "height"}
    cover = run_case(without_height, "cover", result["fumen"])
    yield Check("the minimal set's cover", cover["covered"] == result["solved"])


def check_cover(case: Any) -> Iterator[Check]:
    flags = ["--mirror"] if case["mirror"] else []
    for form in ("target", "fumen"):
        result = run_case(case, "cover", case[form], *flags)
        yield Check(form, (result["covered"], result["total"]) == (case["covered"], case["total"]))


def check_setup(case: Any) -> Iterator[Check]:
    """No command fills an outline, but some queue must be able to build each way of filling it."""
    for board in case["boards"]:
        yield Check(board, run_case(case, "cover", board)["covered"] > 0)


def check_solve(case: Any) -> Iterator[Check]:
    yield Check("verdict", run_case(case, "solve", case["board"])["solvable"] == case["solvable"])


CHECKS = {
    "percent": check_percent,
    "path": check_path,
    "cover": check_cover,
    "setup": check_setup,
    "solve": check_solve,
}


def check_studies(path: Path) -> Iterator[Check]:
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        case = json.loads(line)
        for check in CHECKS[case["command"]](case):
            yield Check(f"line {number}, {case['name']}: {check.name}", check.passed)


if __name__ == "__main__":
    sys.exit(report(check_studies(Path(sys.argv[1]))))
