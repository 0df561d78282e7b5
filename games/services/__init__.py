"""Keeps the import paths of release 1.0.0 working. Nothing of ours imports this package.

Each old module is a stand-in that looks its names up, when they are asked for, in the modules that took its place.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from typing import Any

from games.engine import SIDES

# Where each module's names have gone, under `games`.
MOVED = {
    "access": ["matches.access"],
    "account": ["people.account"],
    "asides": ["matches.chat", "matches.draws", "matches.notes"],
    "audit": ["staff.verification"],
    "clocks": ["matches.clocks"],
    "computer": ["opponents.computer"],
    "deadlines": ["matches.deadlines"],
    "dice_log": ["study.dice_log"],
    "health": ["jobs.health"],
    "illustrations": ["learn.illustrations"],
    "limits": ["limits"],
    "listing": ["matches.listing"],
    "lobby": ["matches.challenges", "matches.rematches", "matches.play"],
    "mail_backend": ["notices.mail.backend"],
    "mail_cards": ["notices.mail.cards"],
    "mail_care": ["notices.mail.upkeep"],
    "mail_messages": ["notices.mail.composing"],
    "mail_preferences": ["notices.mail.subscriptions"],
    "mail_queue": ["notices.mail.leases"],
    "mail_story": ["telling.narration"],
    "mail_timing": ["notices.mail.timing"],
    "moderation": ["staff.moderation"],
    "notifications": ["notices.triggers"],
    "outbox": ["notices.mail.sending", "notices.mail.letters"],
    "play": ["matches.play"],
    "players": ["people.profiles", "people.complaints"],
    "push": ["notices.frames"],
    "ratings": ["contests.ratings"],
    "reading": ["matches.reading", "study.records"],
    "replay": ["study.replay"],
    "staff": ["staff.conduct"],
    "staff_mail": ["staff.outbox"],
    "tutorial": ["learn.tutorial"],
    "tutorial_field": ["learn.lesson_field"],
    "tutorial_lessons": ["learn.lessons"],
    "uptime": ["matches.outages"],
    "vacation": ["matches.vacation"],
    "worker": ["jobs.worker"],
}
# The names that changed as well, each with the module and the name that stand for it.
RENAMED = {
    "mail_timing.ripe_at": ("notices.mail.timing", "earliest_sending"),
    "push.aside_changed": ("matches.remarks", "details_changed"),
    "push.publish": ("services", "_publish"),
    "push.versions_grew": ("services", "_versions_grew"),
}


def _versions_grew(match: Any, sides: Iterable[str], *, lists_too: bool) -> None:
    frames = import_module("games.notices.frames")
    frames.versions_grew(match, sides)
    if lists_too:
        frames.lists_changed(match)


async def _publish(pushes: Sequence[tuple[str, int, Any]]) -> None:
    """These name no side, so each goes to whichever side its player has."""
    await import_module("games.notices.frames").publish(
        [((player, match, side), frame) for match, player, frame in pushes for side in (SIDES if match else [""])]
    )


def _look_up(old_module: str, name: str) -> Any:
    renamed = RENAMED.get(f"{old_module}.{name}")
    for new_module, new_name in [renamed] if renamed else [(module, name) for module in MOVED[old_module]]:
        if not name.startswith("__") and new_name in vars(module := import_module(f"games.{new_module}")):
            return getattr(module, new_name)
    raise AttributeError(f"module '{__name__}.{old_module}' has no attribute '{name}'")


for _old_module in MOVED:
    _stand_in = module_from_spec(ModuleSpec(f"{__name__}.{_old_module}", loader=None))
    vars(_stand_in)["__getattr__"] = partial(_look_up, _old_module)
    sys.modules[_stand_in.__name__] = globals()[_old_module] = _stand_in
