"""The acts of staff. Each checks its permission, refuses whoever has a stake in it, and is logged as it is done."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from accounts.models import ApiToken, User
from games import policy
from games.contests.tournaments import making, rounds, series
from games.contests.tournaments.access import require_unfinished
from games.errors import Malformed, Refusal
from games.matches import play, remarks
from games.matches.access import get_match
from games.matches.happenings import MatchAnnulled, announce
from games.matches.timing import clocks, time_shifts
from games.models import Match, Report, Tournament
from games.staff import conduct, verification

EXTEND_DEADLINE = "games.extend_deadline"
CALL_OFF_MATCH = "games.call_off_match"
ANNUL_MATCH = "games.annul_match"
VERIFY_MATCH = "games.verify_match"
SCHEDULE_SERIES = "games.add_tournament"
CLOSE_REPORT = "games.change_report"
REVOKE_TOKEN = "accounts.delete_apitoken"

LONGEST_EXTENSION = timedelta(days=30)
# The opening words of an entry in the staff log.
REVOKED = "Revoked API token"


@transaction.atomic
def extend_deadline(*, actor: User, match: Match, by: timedelta, reason: str = "") -> None:
    match = _locked_match(actor, match, EXTEND_DEADLINE)
    if not has_running_clock(match):
        raise Refusal("not_possible", "This match has no running clock.")
    _check_extension(by)
    clocks.extend(match=match, by=by)
    conduct.log(actor=actor, subject=match, did=f"Extended turn {match.turn} by {span_in_words(by)}.", reason=reason)


@transaction.atomic
def add_time_to_all(*, actor: User, by: timedelta, reason: str = "") -> int:
    """An outage spares nobody, so the actor's own matches are included. The log says so."""
    conduct.require_permission(actor, EXTEND_DEADLINE)
    _check_extension(by)
    count = time_shifts.add_time(by)
    has_own = conduct.live_seats(actor).filter(match__deadline__isnull=False, match__clock_seconds__isnull=False)
    their_own = ", their own too" if has_own.exists() else ""
    did = f"Added {span_in_words(by)} to every running clock, in {count:,} of the matches{their_own}."
    conduct.log(actor=actor, subject=Match(id=None), did=did, reason=reason)
    return count


def last_time_added(*, lock: bool = False) -> LogEntry | None:
    """With `lock`, nobody else adds time until the transaction ends."""
    kind = ContentType.objects.get_for_model(Match)
    if lock:
        ContentType.objects.select_for_update(no_key=True).get(pk=kind.pk)
    return LogEntry.objects.filter(content_type=kind, object_id=None).select_related("user").order_by("pk").last()


def _check_extension(by: timedelta) -> None:
    if not timedelta(minutes=1) <= by <= LONGEST_EXTENSION:
        raise Malformed(f"An extension is from 1 minute to {LONGEST_EXTENSION.days} days.")


@transaction.atomic
def call_off(*, actor: User, match: Match, reason: str = "") -> None:
    match = _locked_match(actor, match, CALL_OFF_MATCH)
    if match.status == Match.Status.FINISHED:
        raise Refusal("match_over", "The match is already over.")
    play.call_off(match=match)
    conduct.log(actor=actor, subject=match, did="Called off.", reason=reason)


@transaction.atomic
def annul(*, actor: User, match: Match, reason: str = "") -> None:
    match = _locked_match(actor, match, ANNUL_MATCH)
    if not has_result(match):
        raise Refusal("not_possible", "This match has no result to annul.")
    match.annulled = True
    remarks.details_changed(match)
    match.save(update_fields=["annulled", "details_version"])
    announce(MatchAnnulled(match))
    conduct.log(actor=actor, subject=match, did="Annulled.", reason=reason)


def verify(*, actor: User, match: Match) -> verification.Fault | None:
    with transaction.atomic():
        match = _locked_match(actor, match, VERIFY_MATCH)
        if match.started_at is None:
            raise Refusal("not_possible", "This match never started, so it has no record.")
        history = verification.read_history(match)
    # The lock has been released by now, so no player waits for the replay.
    fault = verification.first_fault(match, history)
    conduct.log(
        actor=actor, subject=match, did=f"Re-verified: {fault.told_of(match) if fault else 'the record holds.'}"
    )
    return fault


@transaction.atomic
def set_roles(
    *,
    actor: User,
    player: User,
    is_staff: bool,
    is_superuser: bool,
    groups: Collection[Group],
    permissions: Collection[Permission],
    reason: str = "",
) -> None:
    """Any role makes a player staff, and taking Staff away takes every role with it."""
    player = conduct.locked_player(actor, player, conduct.GIVE_ROLES)
    if player.is_staff and not (is_staff or is_superuser):
        groups, permissions = (), ()
    # A permission is of no use outside the admin.
    is_staff = is_staff or is_superuser or any(groups) or any(permissions)
    if is_staff and not policy.can(player, "be_staff"):
        raise Refusal("not_possible", "A guest, a bot, a child or an account that a club made cannot be staff.")
    player.is_staff, player.is_superuser = is_staff, is_superuser
    player.save(update_fields=["is_staff", "is_superuser"])
    player.groups.set(groups)
    player.user_permissions.set(permissions)
    roles = [
        "superuser" if is_superuser else "staff" if is_staff else "not staff",
        *(f"group {group.name}" for group in groups),
        *(permission.codename for permission in permissions),
    ]
    conduct.log(actor=actor, subject=player, did=f"Set the roles to: {', '.join(roles)}.", reason=reason)


@transaction.atomic
def revoke_token(*, actor: User, token: ApiToken, reason: str = "") -> None:
    player = conduct.locked_player(actor, token.user, REVOKE_TOKEN)
    if not ApiToken.objects.filter(pk=token.pk).delete()[0]:
        raise Refusal("not_possible", "This token is already revoked.")
    conduct.log(actor=actor, subject=player, did=f"{REVOKED} {token.pk}.", reason=reason)


@transaction.atomic
def close_report(*, actor: User, report: Report, reason: str = "") -> None:
    conduct.require_permission(actor, CLOSE_REPORT)
    require_no_part(actor, report)
    if not Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now()):
        raise Refusal("not_possible", "This report is already closed.")
    conduct.log(actor=actor, subject=report, did="Closed.", reason=reason)


@transaction.atomic
def end_tournament(*, actor: User, tournament: Tournament, reason: str = "") -> None:
    conduct.require_permission(actor, CALL_OFF_MATCH)
    tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)
    require_no_entry(actor, tournament)
    require_unfinished(tournament)
    rounds.finish(tournament)
    conduct.log(actor=actor, subject=tournament, did="Ended.", reason=reason)


@transaction.atomic
def schedule_series(*, actor: User, plan: making.Plan, days: int, first: datetime, zone: str) -> Tournament:
    conduct.require_permission(actor, SCHEDULE_SERIES)
    tournament = series.schedule(plan, days=days, first=first, zone=zone)
    conduct.log(actor=actor, subject=tournament, did=f"Scheduled to come every {span_in_words(timedelta(days=days))}.")
    return tournament


def require_no_entry(actor: User, tournament: Tournament) -> None:
    entries = tournament.entries.filter(player__in=actor.with_his_bots())
    # A league never ends by itself, so having once been in it must not bar staff for ever.
    if tournament.is_league and not conduct.live_seats(actor).filter(match__tournament=tournament).exists():
        entries = entries.filter(has_withdrawn=False)
    if entries.exists():
        raise Refusal("forbidden", "You play in this tournament. Ask another member of staff.")


def require_no_part(actor: User, report: Report) -> None:
    if report.match:
        conduct.require_outsider(actor, report.match)
    if actor.answers_for(report.reporter) or actor.answers_for(report.reported):
        raise Refusal("forbidden", "You have a part in this report. Ask another member of staff.")


def has_running_clock(match: Match) -> bool:
    return match.status == Match.Status.PLAYING and bool(match.clock)


def has_result(match: Match) -> bool:
    return match.result is not None and match.result.counts


def _locked_match(actor: User, match: Match, permission: str) -> Match:
    conduct.require_permission(actor, permission)
    match = get_match(match.pk, lock=True)
    conduct.require_outsider(actor, match)
    return match


def span_in_words(span: timedelta) -> str:
    hours, minutes = divmod(span.seconds // 60, 60)
    parts = {"day": span.days, "hour": hours, "minute": minutes}
    return (
        " and ".join(f"{count} {unit}{'s' * (count > 1)}" for unit, count in parts.items() if count) or "under a minute"
    )
