"""The puzzles that come with the site. Their numbers are in links, so new ones go at the end of the file."""

import json
from datetime import date
from functools import cache
from pathlib import Path

from games.learn.puzzles.puzzle import Puzzle

FILE = Path(__file__).with_name("puzzles.jsonl")


@cache
def puzzles() -> dict[int, Puzzle]:
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return {number: Puzzle(**json.loads(line)) for number, line in enumerate(lines, 1)}


def number_of_the_day(day: date) -> int:
    return day.toordinal() % len(puzzles()) + 1
