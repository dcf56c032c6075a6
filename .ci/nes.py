#!/usr/bin/env python3
"""Turns the buttons of reference NES games into replays, and compares every lock that they give.

Usage: nes.py GAMES_FILE

Each line of the file is a game in JSON: its start `level`, its `queue`, the console's frame counter
and held buttons in `phase`, runs of `buttons` as [frames, letters], and the expected `locks`.
"""

import json
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path
from typing import Any

from checking import TIMEOUT_SECONDS, Check, report

# The other games need the console's oddities at the ceiling, which the nes rules leave out.
GAME_NUMBERS = [*range(1, 6), *range(9, 18)]
ACTIONS = {"L": "left", "R": "right", "D": "down", "A": "cw", "B": "ccw"}
FRAMES_IN_10000_SECONDS = 600_988


def frame_time(frame: int) -> int:
    """Returns the millisecond in which a frame runs."""
    return -(-frame * 10_000_000 // FRAMES_IN_10000_SECONDS)


def replay_of(game: Any) -> str:
    # Each change of the buttons comes a millisecond before the frame that first sees it.
    changes = [(0, game["phase"]["held"])]
    frames = 0
    for length, buttons in game["buttons"]:
        changes.append((frame_time(frames + 1) - 1, buttons))
        frames += length

    inputs = []
    held = ""
    last_time = 0
    for time, buttons in changes:
        for letter in sorted(set(held) ^ set(buttons)):
            stroke = "+" if letter in buttons else "-"
            inputs.append(f"{time - last_time}:{ACTIONS[letter]}{stroke}")
            last_time = time
        held = buttons

    # The seed sets the console's frame counter. A journal needs no recorded result.
    return (
        f"blocks replay 3\nmode marathon\nrules nes 1\nseed {game['phase']['clock']}\n"
        f"level {game['level']}\nqueue {game['queue']}\njournal\n"
        f"{' '.join(inputs)} @{frame_time(frames)}\n"
    )


def check_game(number: int, game: Any) -> Check:
    output = subprocess.check_output(
        ["tests/tools/nes"], input=replay_of(game), text=True, timeout=TIMEOUT_SECONDS
    )
    locks = [json.loads(line) for line in output.splitlines()]
    for lock in locks:
        lock["cells"].sort()
    for piece, (found, expected) in enumerate(zip_longest(locks, game["locks"]), start=1):
        if found != expected:
            return Check(f"game {number}, piece {piece}: {found}, not {expected}", False)
    return Check(f"game {number}", True)


def main() -> int:
    lines = Path(sys.argv[1]).read_text().splitlines()
    return report(check_game(number, json.loads(lines[number - 1])) for number in GAME_NUMBERS)


if __name__ == "__main__":
    sys.exit(main())
