"""The is-it-still-true checks of `kinds`. None depends on anything that the player cannot see."""

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.matches.timing import outages, vacation
from games.models import Entry, Match, Notice, Report, Seat, Tournament
from games.models.notices import News
from games.notices import timing
from games.policy import able_to, can, clubs_led_by


def is_playing(news: News, seat: Seat) -> bool:
    return seat.match.status == Match.Status.PLAYING


def turn_runs(news: News, seat: Seat) -> bool:
    return is_playing(news, seat) and seat.match.turn == news.turn


def time_is_short(news: News, seat: Seat) -> bool:
    """A gift of time or a vacation makes a reminder untrue, and `triggers.deadline_moved` writes the next."""
    deadline = timing.fair_deadline(seat.match) if turn_runs(news, seat) else None
    return bool(deadline and deadline - timezone.now() <= timing.reminder_lead(seat.match) + outages.SHORTEST_OUTAGE)


def has_not_played(news: News, seat: Seat) -> bool:
    first_turn = 1 if seat.side == "red" else 2
    return is_playing(news, seat) and seat.match.turn <= first_turn and timing.last_acted(seat) is None


def challenge_is_open(news: News, seat: Seat) -> bool:
    return seat.match.status == Match.Status.WAITING


def offer_stands(news: News, seat: Seat) -> bool:
    return is_playing(news, seat) and seat.match.draw_offer == seat.opponent.side


def result_stands(news: News, seat: Seat) -> bool:
    return not seat.match.annulled


def opponent_is_out(news: News, seat: Seat) -> bool:
    return is_playing(news, seat) and not can(seat.opponent.player, "play")


def can_come_back(news: Notice, seat: None) -> bool:
    entry = Entry.objects.filter(tournament=news.facts["tournament"], player=news.player_id, has_withdrawn=True)
    running = entry.filter(tournament__status=Tournament.Status.RUNNING)
    return running.filter(tournament__round__lt=F("tournament__rounds")).exists()


def is_resting(news: Notice, seat: None) -> bool:
    entry = Entry.objects.filter(tournament=news.facts["league"], player=news.player_id, has_withdrawn=False)
    is_away = {"is_resting": True} if news.facts["cause"] == "time" else {"player__vacations__active": True}
    return entry.filter(**is_away).exists()


def is_back_from_vacation(news: Notice, seat: None) -> bool:
    return vacation.current(news.player) is None


def readers_of(report: Report) -> list[User]:
    """The staff who may deal with it, which nobody may who has a part in it."""
    staff = User.objects.filter(able_to("be_staff"), able_to("play"), is_staff=True)
    parts = (report.reporter, report.reported)
    return [one for one in staff if one.has_perm("games.view_report") and not any(map(one.answers_for, parts))]


def report_is_open(news: Notice, seat: None) -> bool:
    """Newer news of reports replaces older news, so any open one counts."""
    others = Report.objects.exclude(reported__in=news.player.with_his_bots()).exclude(reporter=news.player)
    return news.player.has_perm("games.view_report") and others.filter(closed_at=None).exists()


def is_suspended(news: Notice, seat: None) -> bool:
    return not can(news.player, "play")


def is_reinstated(news: Notice, seat: None) -> bool:
    return can(news.player, "play")


def leads_the_club(news: Notice, seat: None) -> bool:
    return clubs_led_by(news.player).filter(pk=news.facts["club"]).exists()
