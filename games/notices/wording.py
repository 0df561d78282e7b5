"""The words of those notices that need more than one fixed sentence. They use only the player's own view and events."""

from datetime import timedelta
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import END_OF_ISOLATE, ISOLATE, isolated
from games.display import Text, endings, highlights, orders, sanctions, tournaments
from games.display.narration import story_of
from games.display.spans import span
from games.matches import reading
from games.matches.beside_play import chat
from games.models import Seat
from games.models.notices import News
from games.notices.timing import zone_of

# By what the player should check after a restore: the headline, and the page on which to check it.
RESTORES: dict[str | None, tuple[Text, str]] = {
    None: (_("The site went back to a backup, so your latest moves may be gone"), "my_matches"),
    "tokens": (_("The site went back to a backup. Check your API tokens: a revoked one may work again"), "programmers"),
    "cards": (_("The site went back to a backup. Check your club: a replaced login card may work again"), "clubs"),
    "key": (_("Your club’s login cards no longer work. Please print new ones"), "clubs"),
}
RULINGS: dict[str, Text] = {
    "won": _("%(title)s: round %(round)s counts as a win for you"),
    "lost": _("%(title)s: round %(round)s counts as a loss for you"),
    "draw": _("%(title)s: round %(round)s counts as a draw for you"),
    "void": _("%(title)s: your match in round %(round)s does not count"),
}


def one_line(text: str) -> str:
    """Removes line breaks and control characters, so that a name cannot add a header or a paragraph."""
    kept = (letter if letter.isprintable() or letter in (ISOLATE, END_OF_ISOLATE) else " " for letter in text)
    return " ".join("".join(kept).split())


def fill(words: Text, news: News, seat: Seat | None, **more: str) -> str:
    name, title = one_line(seat.opponent.shown_name) if seat else "", isolated(one_line(news.facts.get("title", "")))
    return str(words) % {**news.facts, "name": name, "title": title, **more}


def last_turn(news: News, seat: Seat) -> str:
    view, events = reading.seat_view(seat), reading.recent_events(seat)
    # A locked screen shows little, so what matters most comes first.
    chief = highlights.of_last_turn(events, you=seat.colour)
    return "\n".join(filter(None, [why_orders_stopped(news, seat), chief, " ".join(story_of(view, events))]))


def why_orders_stopped(news: News, seat: Seat) -> str:
    given = seat.standing_orders
    return str(orders.STOPPED[given.stopped]) if given.stopped and given.stopped_in_turn == news.turn else ""


def silence(news: News, seat: Seat) -> str:
    if seat.match.to_move == seat.side:
        words = _("It has been your turn for a long time. Play it by %(date)s to keep the match going.")
    else:
        words = _("%(name)s has not played for a long time. Without a turn, the match ends on %(date)s.")
    assert seat.player
    date = date_format((seat.match.deadline or news.created_at).astimezone(zone_of(seat.player)))
    forfeit, no_result = _("A turn that is never played is a forfeit."), _("If it is called off, nobody loses.")
    return f"{fill(words, news, seat, date=date)} {forfeit if seat.match.tournament_id else no_result}"


def chat_line(news: News, seat: Seat) -> str:
    return one_line(chat.words_of(seat.match.chat.get(number=news.facts["line"])))


def ending(news: News, seat: Seat) -> str:
    return endings.sentence(seat)


def acceptance(news: News, seat: Seat) -> str:
    accepted = fill(_("%(name)s accepted your challenge, and the match has begun."), news, seat)
    theirs = _("They have the first turn.") if seat.match.turn == 1 else _("They had the first turn.")
    return f"{accepted} {gettext('You move first.') if seat.side == 'red' else theirs}"


def expiry(news: News, seat: Seat) -> str:
    if seat.opponent.is_open:
        return gettext("Your challenge expired before anyone took it")
    his, theirs = _("Your challenge to %(name)s has expired"), _("The challenge from %(name)s has expired")
    return fill(his if seat.is_maker else theirs, news, seat)


def gift(news: News, seat: Seat) -> str:
    by_staff, by_name = _("The staff gave you %(time)s more against %(name)s"), _("%(name)s gave you %(time)s more")
    time = span(timedelta(seconds=news.facts["seconds"]))
    return fill(by_staff if news.facts["by_staff"] else by_name, news, seat, time=time)


def pairing(news: News, seat: Seat) -> str:
    if seat.match.is_in_a_league:
        return fill(_("The league has paired you with %(name)s"), news, seat)
    in_a_round = _("%(title)s: you play %(name)s in round %(round)s")
    return fill(in_a_round if "round" in news.facts else _("You have been paired with %(name)s"), news, seat)


def rest(news: News, seat: None) -> Text:
    return tournaments.RESTS[news.facts["cause"]]


def ruling(news: News, seat: None) -> str:
    return fill(RULINGS[news.facts["outcome"]], news, seat)


def cause(news: News, seat: None) -> Text:
    why = news.facts["cause"]
    is_his_own = why in tournaments.LOSERS_OWN_CAUSES and news.facts["outcome"] == "lost"
    return endings.WINS[why].by_you if is_his_own else tournaments.CAUSES[why]


def place(news: News, seat: None) -> str:
    words = _("%(title)s is over. Your place: %(place)s") if news.facts["place"] else _("%(title)s was called off")
    return fill(words, news, seat)


def suspension(news: Any, seat: None) -> str:
    return " ".join(sanctions.suspension_of(news.player))


def muting(news: Any, seat: None) -> str:
    return sanctions.muting_of(news.player)


def renaming(news: Any, seat: None) -> str:
    return gettext("The staff have changed your name to %(name)s") % {"name": one_line(news.player.shown_name)}
