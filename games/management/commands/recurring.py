from argparse import ArgumentTypeError
from datetime import datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from accounts.preferences import time_zones
from games.contests.tournaments import making, rounds, series
from games.engine import SIZES
from games.errors import Refusal
from games.management.lab_command import whole_number
from games.matches.typed_text import checked_title
from games.models import Tournament
from games.models.terms import DAY
from games.models.tournaments import IN_ROUNDS


class Command(BaseCommand):
    help = "Schedules an open tournament that comes round again and again. With no name, it lists those there are."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("name", nargs="?")
        add("--stop", action="store_true", help="calls off the next one, and schedules no more")
        add("--every", type=whole_number(1), default=7, metavar="DAYS", help="default: 7")
        add(
            "--first", type=_moment, metavar="TIME", help="such as '2027-01-04 18:00', in ZONE or UTC; default: in DAYS"
        )
        add(
            "--zone", type=_zone, default="", help="keeps its hour there, such as Europe/Berlin; default: most players'"
        )
        add("--system", choices=[one.value for one in IN_ROUNDS], default="swiss", help="default: swiss")
        add("--size", choices=SIZES, default="standard", help="default: standard")
        add("--clock", type=whole_number(1), default=DAY, metavar="SECONDS", help="for a turn; default: 86400")
        add("--rounds", type=whole_number(1), help="of a Swiss; by default the entrants decide it")
        add("--round-minutes", type=whole_number(1), metavar="N", help="the time limit of a live round")
        add("--all-at-once", action="store_true", help="a correspondence round robin starts every match at once")
        add("--bots", action="store_true", help="lets bot accounts enter")

    def handle(self, *args: Any, name: str | None, stop: bool, **options: Any) -> None:
        scheduled = series.scheduled()
        try:
            with transaction.atomic():
                same = scheduled.filter(name=checked_title(name)).select_for_update().first() if name else None
                if stop and same is None:
                    raise CommandError("No recurring tournament has that name. Give no name to list them.")
                if same and stop:
                    rounds.finish(same)
                elif name:
                    _schedule(name, options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        lines = map(_line, scheduled.order_by("next_round_at"))
        self.stdout.write("\n".join(lines) or "No recurring tournament is scheduled.")


def _line(one: Tournament) -> str:
    zone = series.zone_for(one.time_zone)
    local = "" if zone.key == "UTC" else f" ({timezone.localtime(one.next_round_at, zone):%H:%M} in {zone})"
    return f"{one.name}: next on {one.next_round_at:%Y-%m-%d %H:%M} UTC{local}, at {one.full_url}"


def _schedule(name: str, options: dict[str, Any]) -> None:
    chosen = {key: options[key] for key in ("system", "size", "rounds", "round_minutes", "all_at_once")}
    plan = making.Plan(name, **chosen, clock_seconds=options["clock"], takes_bots=options["bots"])
    series.schedule(plan, days=options["every"], first=options["first"], zone=options["zone"])


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a time like '2027-01-04 18:00'.") from None


def _zone(name: str) -> str:
    if name and name not in time_zones():
        raise ArgumentTypeError(f"{name!r} is not a time zone like Europe/Berlin.")
    return name
