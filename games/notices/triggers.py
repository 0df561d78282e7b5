"""Writes notices, inside the transaction that causes them. `games/listeners.py` says who gets which.

Nothing is looked up here. Who wants a notice, on which channel, and whether it is still true, is decided later.
"""

from collections.abc import Mapping

from django.utils import timezone

from accounts.models import User
from games.matches import sql
from games.models import Club, Delivery, Entry, Mail, Match, Notice, Pairing, Report, Season, Seat, Tournament
from games.notices import checks, frames, timing
from games.policy import can


def notify_player(player_id: int, kind: str, **facts: object) -> None:
    """For a notice that is about no match."""
    sql.save_notices([Notice(player_id=player_id, kind=kind, facts=facts)])
    frames.notices_changed(player_id)


def notify(seat: Seat, kind: str, **facts: object) -> None:
    if seat.player and can(seat.player, "log_in") and not seat.match.same_device:
        sql.save_notices([_notice(seat, kind, facts=facts)])
        frames.notices_changed(seat.player.pk)


def notify_both(match: Match, kind: str, **facts: object) -> None:
    for seat in match.sides.values():
        notify(seat, kind, **facts)


def turn_started(match: Match) -> None:
    """A reminder is a notice too, which falls due later. Both are written in one round trip."""
    if match.mover.player_id and not match.same_device:
        due_at = timing.reminder_time(match, match.deadline)
        reminders = [_notice(match.mover, "reminder", due_at=due_at)] if due_at else []
        # A player whose orders are about to play is told only if they stop.
        if notices := [_notice(match.mover, "turn")] * (not match.orders_due) + reminders:
            sql.save_notices(notices)


def deadline_moved(match: Match) -> None:
    """Moves the turn's reminder, or writes a new one if it has gone out already."""
    if due_at := timing.reminder_time(match, match.deadline):
        pending = match.notices.filter(kind="reminder", turn=match.turn, due_at__isnull=False)
        if not pending.update(due_at=due_at, created_at=timezone.now()):
            _notice(match.mover, "reminder", due_at=due_at).save()


def result_ruled(pairing: Pairing) -> None:
    for side, entry in (("red", pairing.red), ("blue", pairing.blue)):
        if entry and can(entry.player, "log_in"):
            facts = {"outcome": pairing.outcome_for(side), "cause": pairing.cause}
            notify_player(entry.player_id, "ruling", **round_of(pairing), **facts)


def rested(entry: Entry, cause: str) -> None:
    notify_player(entry.player_id, "rested", league=entry.tournament_id, club=entry.tournament.club_id, cause=cause)


def season_ended(season: Season, places: Mapping[int, int]) -> None:
    facts = {"league": season.league_id, "club": season.league.club_id, "season": season.number}
    # One by one is faster than `bulk_create`, whose compiling would hold up moves in a league of thousands.
    for pk, place in places.items():
        sql.save_notices([Notice(player_id=pk, kind="season_over", facts={**facts, "place": place})])
    frames.notices_changed(*places)


def suspended(player: User) -> None:
    playing = Seat.objects.filter(match__status=Match.Status.PLAYING, match__seats__player=player)
    for seat in playing.exclude(player=player).select_related("match"):
        notify(seat, "opponent_suspended")


def reported(report: Report) -> None:
    for member in checks.readers_of(report):
        notify_player(member.pk, "reported", report=report.pk)


def retitled(subject: Tournament | Club) -> None:
    """Stored news names a tournament or a club, and must not go on showing a name that staff have taken away."""
    is_club = isinstance(subject, Club)
    for model in (Notice, Mail, Delivery):
        named = model.objects.filter(
            facts__has_key="title", **{f"facts__{'club' if is_club else 'tournament'}": subject.pk}
        )
        for pk, facts in named.values_list("pk", "facts"):
            model.objects.filter(pk=pk).update(facts={**facts, "title": subject.name})


def title_of(tournament: Tournament) -> dict[str, object]:
    return {"tournament": tournament.pk, "title": tournament.name}


def round_of(pairing: Pairing) -> dict[str, object]:
    return {**title_of(pairing.tournament), "round": pairing.round}


def _notice(seat: Seat, kind: str, **fields: object) -> Notice:
    return Notice(kind=kind, match=seat.match, turn=seat.match.turn, **{"player_id": seat.player_id, **fields})
