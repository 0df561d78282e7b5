"""Plays many matches on every core, with a progress bar."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from tqdm import tqdm

from games.lab.match import Fixture, Result, play_match

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def play_all(fixtures: Sequence[Fixture], *, workers: int, label: str) -> Iterator[Result]:
    """Returns the results in the order of the fixtures. The number of workers does not change them."""
    return work_through(play_match, fixtures, workers=workers, label=label, unit="match")


def work_through(
    work: Callable[[Task], Answer], tasks: Sequence[Task], *, workers: int, label: str, unit: str
) -> Iterator[Answer]:
    # Ctrl-C is left to this process, which then drops the tasks that have not begun.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        answers = pool.map(work, tasks) if workers > 1 else map(work, tasks)
        # `disable=None` draws no bar into a file or a pipe.
        yield from tqdm(answers, desc=label, total=len(tasks), unit=unit, disable=None)
    finally:
        # A second Ctrl-C in the middle of this would leave the workers waiting for ever.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, usual)
