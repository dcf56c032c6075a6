"""The functions that oracle.py and practice.py share: running ./blocks and reporting results."""

import json
import subprocess
from collections.abc import Iterable
from typing import Any, NamedTuple

TIMEOUT_SECONDS = 60


class Check(NamedTuple):
    name: str
    passed: bool


def run_blocks(*arguments: str) -> str:
    """Runs ./blocks, which must succeed, and returns its output."""
    command = ["./blocks", *arguments]
    return subprocess.check_output(command, text=True, timeout=TIMEOUT_SECONDS)


def run_blocks_json(*arguments: str) -> Any:
    return json.loads(run_blocks(*arguments, "--json"))


def report(checks: Iterable[Check]) -> int:
    """Prints the failures and the summary line that .ci/run counts, and returns the exit status.

    Having no checks at all is a failure, since it means that a reference file was empty.
    """
    passed = 0
    failed = 0
    for check in checks:
        if check.passed:
            passed += 1
        else:
            failed += 1
            print("differs:", check.name)
    print(f"{passed} passed, {failed} failed")
    return 0 if passed > 0 and failed == 0 else 1
