import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.coach.review import review_of
from games.management.record_files import record_in


class Command(BaseCommand):
    help = "Reviews a match record: each turn's chance of winning, luck and loss. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="prints what the API gives, in place of a table")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with record_in(file) as record:
            review = review_of(record)
        self.stdout.write(json.dumps(review) if options["json"] else _table(review))


def _table(review: dict[str, Any]) -> str:
    mistakes = {mistake["turn"]: f"  mistake: {mistake['reason']['kind']}" for mistake in review["mistakes"]}
    lines = [
        "The mover's chance in per cent.",
        "            With the fog lifted       By what it knew",
        "Turn  Side  Before throw  After   Best turn  Played",
    ]
    for turn in review["turns"]:
        chance, known = turn["chance"] if turn["side"] == "red" else 1 - turn["chance"], turn["known_chance"]
        figures = f"{chance:12.0%}  {abs(chance + turn['luck']):5.0%}   {known:9.0%}  {known - turn['loss']:6.0%}"
        lines.append(f"{turn['turn']:4}  {turn['side']:4}  {figures}{mistakes.get(turn['turn'], '')}")
    worse = f"{review['worse'].title()} played worse." if review["worse"] else "Neither side played clearly worse."
    return "\n".join([*lines, worse])
