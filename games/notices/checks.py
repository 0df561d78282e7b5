"""The is-it-still-true checks of `kinds`. None depends on anything that the player cannot see."""

from django.db.models import F
from django.utils import timezone

from games.matches.timing import outages, vacation
from games.models import Entry, Match, Notice, Seat, Tournament
from games.models.notices import News
from games.notices import timing
from games.policy import can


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
