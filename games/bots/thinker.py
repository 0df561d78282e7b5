"""Thinks in a process of its own, at low priority, so that no request waits for the computer.

A player is sent one side's view and events. The process ends when its input closes: it never outlives the server.
"""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, Any, cast

from games.bots.ground import FIELDS_REMEMBERED
from games.bots.player import Player
from games.bots.roster import player_class
from games.engine import Event, Field, PlayerAction, View

NICENESS = 10
PATIENCE_SECONDS = 120
# A process keeps about 60 MB, and takes under a second to start again.
IDLE_SECONDS = 45
# NumPy would start a thread for each core, and these arrays are too small to gain by it.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class NoAnswer(Exception):
    """The process died or hung. The next question starts another."""


class TooSlow(NoAnswer):
    """The process was still thinking when its time was up, and was ended."""


class PlayerFailed(Exception):
    """The player raised an error, and would again. The message is its traceback."""


class Thinker:
    def __init__(self, niceness: int = NICENESS) -> None:
        self.niceness = niceness
        self.process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._idle: threading.Timer | None = None

    def choose(
        self, *, level: str, seed: int, view: View, events: Sequence[Event], patience: float | None = None
    ) -> PlayerAction:
        return cast(PlayerAction, self.ask("games.bots.thinker:_choose", level, seed, view, events, patience=patience))

    def load(self, level: str) -> None:
        """Starts the process if need be, so that slow imports do not count as thinking."""
        self.ask("games.bots.thinker:_load", level)

    def ask(self, function: str, *arguments: object, patience: float | None = None) -> Any:
        """Calls `module:function` there. It is given by name, so that this process never imports NumPy."""
        patience = patience or PATIENCE_SECONDS
        with self._lock:
            process = self._running()
            assert process.stdin and process.stdout
            give_up_at, watchdog = time.monotonic() + patience, _after(patience, process.kill)
            try:
                _send((function, arguments), process.stdin)
                answer, fault = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                self.stop()
                if time.monotonic() >= give_up_at:
                    raise TooSlow(f"It thought for over {patience:g} s, and its process was ended.") from None
                raise NoAnswer(f"The thinking process gave no answer (exit status {process.returncode}).") from error
            finally:
                watchdog.cancel()
            if self._idle:
                self._idle.cancel()
            self._idle = _after(IDLE_SECONDS, self._stop_if_idle)
        if fault:
            raise PlayerFailed(fault)
        return answer

    def stop(self) -> None:
        if self.process:
            with suppress(OSError), self.process:
                self.process.kill()
            self.process.wait()
            self.process = None

    def _stop_if_idle(self) -> None:
        with self._lock:
            if self._idle is threading.current_thread():
                self.stop()

    def _running(self) -> subprocess.Popen[bytes]:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            # The child must import this copy of the package, whatever the working directory holds.
            path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "games.bots.thinker", str(self.niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **ONE_THREAD, "PYTHONPATH": path},
            )
        return self.process


def _after(seconds: float, call: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, call)
    timer.daemon = True
    timer.start()
    return timer


def _send(message: object, pipe: IO[bytes]) -> None:
    pickler = pickle.Pickler(pipe)
    # Read back through `from_json`, equal fields are one object, and keep what has been worked out on them.
    pickler.dispatch_table = {Field: lambda field: (Field.from_json, (field.to_json(), field.sight))}
    pickler.dump(message)
    pipe.flush()


_player_class = cache(player_class)


def _load(level: str) -> None:
    _player_class(level)


@lru_cache(maxsize=FIELDS_REMEMBERED)
def _player(level: str, seed: int, field: Field) -> Player:
    """Reuses a player to save time. A new player would choose the same actions."""
    return _player_class(level)(seed)


def _choose(level: str, seed: int, view: View, events: Sequence[Event]) -> PlayerAction:
    try:
        return _player(level, seed, view.field).choose(view, events)
    except Exception:
        _player.cache_clear()
        raise


def _answer_questions(niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Whatever a player prints goes to the log, and not among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer, fault = pkgutil.resolve_name(function)(*arguments), ""
            except Exception:
                answer, fault = None, traceback.format_exc()
            _send((answer, fault), answers)


if __name__ == "__main__":
    _answer_questions(int(sys.argv[1]))
