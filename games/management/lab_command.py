"""What `arena`, `balance` and the commands that train share."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots import UnknownPlayer
from games.bots.thinker import core_count
from games.engine import Malformed, Rules
from games.engine.record import BadRecord
from games.engine.rule_sets import SHIPPED_SETS, check, shipped_set
from games.lab.match import PlayerFault
from games.management.record_files import printable, read_record


def whole_number(least: int, *, even: bool = False) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"{text!r} is not a whole number of {least} or more.")
        if even and int(text) % 2:
            raise ArgumentTypeError(f"{text} is odd, and each field is played twice, with the sides swapped.")
        return int(text)

    return read


def add_rules_argument(parser: CommandParser) -> None:
    text = f"{', '.join(SHIPPED_SETS)}, or a JSON file that is or has a match's `rules`; default: classic"
    parser.add_argument("--rules", type=_rule_set, default="classic", metavar="SET", help=text)


def _rule_set(name: str) -> Callable[[str], Rules]:
    """The set's rules by size."""
    if name in SHIPPED_SETS:
        return partial(shipped_set, name)
    if not Path(name).is_file():
        raise ArgumentTypeError(f"{name!r} is neither a file nor one of {', '.join(SHIPPED_SETS)}.")
    try:
        data = read_record(Path(name))
        rules = check(Rules.from_json(data.get("rules", data) if isinstance(data, dict) else data))
    except (BadRecord, Malformed) as fault:
        raise ArgumentTypeError(printable(f"{name}: {fault}")) from None
    return lambda size: rules


def load_plots() -> ModuleType:
    try:
        return import_module("games.lab.plots")
    except ImportError as error:
        raise CommandError(f"The plots need matplotlib: pip install 'stealtheflag[lab]' ({error}).") from error


class LabCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", type=whole_number(0), default=1, help="of the first match; default: 1")
        parser.add_argument("--workers", type=whole_number(1), default=core_count(), help="default: one for each core")

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
        except (UnknownPlayer, PlayerFault) as fault:
            raise CommandError(str(fault)) from fault
        except BrokenExecutor as fault:
            raise CommandError("A worker process died. Try again with --workers 1 to see why.") from fault
        except OSError as error:
            raise CommandError(f"Cannot write {error.filename}: {error.strerror}.") from error
        except KeyboardInterrupt:
            raise CommandError("Stopped early.", returncode=130) from None
