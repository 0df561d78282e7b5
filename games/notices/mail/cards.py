"""All that one mail says on one subject. Of a match it uses the player's own view and events, as the board does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from django.conf import settings
from django.db.models import F
from django.urls import reverse
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from accounts.models import User
from accounts.names import isolated
from games.display import Text, clocks, outfits, pictures, rule_sets
from games.display.narration import Facts, story_of
from games.display.sentences import say
from games.matches import reading
from games.matches.beside_play import chat
from games.models import Mail, Match, Pairing, Seat
from games.notices import kinds
from games.notices.kinds import KINDS
from games.notices.timing import fair_deadline, zone_of
from games.notices.wording import one_line

FIELDS = {
    "small": gettext_lazy("Small field"),
    "standard": gettext_lazy("Standard field"),
    "large": gettext_lazy("Large field"),
}


@dataclass
class Card:
    kind: str
    url: str
    headline: str
    button: Text
    opponent: str = ""
    terms: str = ""
    news: list[str] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    picture: bytes = b""


def card_of(mails: Sequence[Mail], seat: Seat | None) -> Card:
    """The most important notice gives the headline and the button. Each of the others adds a line."""
    newest = {mail.kind: mail for mail in sorted(mails, key=lambda mail: mail.pk)}
    chief, *others = (newest[kind] for kind in KINDS if kind in newest)
    url, button = settings.BASE_URL + kinds.path_of(chief), KINDS[chief.kind].button
    card = Card(
        chief.kind, url, kinds.headline(chief, seat), button, one_line(seat.opponent.shown_name) if seat else ""
    )
    # `add_details` counts the messages that wait.
    for mail in (chief, *(mail for mail in others if mail.kind != "chat")):
        text = kinds.worded(KINDS[mail.kind].mail_text, mail, seat)
        if line := text or (mail is not chief and kinds.headline(mail, seat)):
            card.news.append(line)
    # A standing offer is told with any news of its match, because the player's next turn would decline it.
    if seat and "draw_offered" not in newest and KINDS["draw_offered"].holds(chief, seat):
        card.news.append(kinds.worded(KINDS["draw_offered"].mail_text, chief, seat))
    return card


def add_details(card: Card, player: User, seat: Seat | None, *, with_picture: bool) -> None:
    if card.kind == "vacation_end":
        _add_running_clocks(card, player)
    if seat is None:
        return
    match, zone = seat.match, zone_of(player)
    card.terms = _terms(seat)
    if card.kind == "challenged" and (expiry := fair_deadline(match)):
        card.facts[gettext("Open until")] = in_words(expiry, zone)
    if match.status == Match.Status.PLAYING and match.to_move == seat.side:
        _add_turn(card, seat, zone)
    elif card.kind == "match_over" and seat.standing_orders.stopped == "over":
        card.story = story_of(*_recent(seat))
    if waiting := chat.waiting_for(seat):
        words = ngettext(
            "%(count)s message from %(name)s is waiting for you.",
            "%(count)s messages from %(name)s are waiting for you.",
            waiting,
        )
        card.news.append(words % {"count": waiting, "name": card.opponent})
    if with_picture and card.kind in ("turn", "reminder", "nudged", "match_over"):
        players = reading.seat_view(seat)["players"]
        teams = outfits.paints_of(players)
        card.picture = pictures.field_png(reading.engine_view(seat), teams=teams)


def counting_card(more: Sequence[Card]) -> Card:
    headline = ngettext("And %(count)s more match", "And %(count)s more matches", len(more))
    url, button = settings.BASE_URL + reverse("my_matches"), gettext("See all your matches")
    card = Card("", url, headline % {"count": _number(len(more))}, button, terms=gettext("The most urgent are above."))
    counts = Counter(str(kind.counted_as) for name, kind in KINDS.items() for one in more if one.kind == name)
    card.facts = {label: _number(count) for label, count in counts.items()}
    return card


def _add_running_clocks(card: Card, player: User) -> None:
    card.terms = gettext("It has reached its last day.")
    turns = player.seats.filter(match__to_move=F("side"), match__status=Match.Status.PLAYING)
    turns = turns.exclude(match__clock_seconds=None).order_by("match__deadline")
    card.facts[gettext("Matches in which your clock runs")] = _number(turns.count())
    if (first := turns.first()) and (deadline := fair_deadline(first.match)):
        card.facts[gettext("Your first deadline")] = in_words(deadline, zone_of(player))


def in_words(moment: datetime, zone: tzinfo) -> str:
    """Such as "Thursday 18 March 2027, 13:00 CET (Europe/Berlin)"."""
    local = moment.astimezone(zone)
    short = f"{local:%Z}" if f"{local:%Z}".isalpha() else f"UTC{local:%Z}"
    # Translators: The letters are those of Django's `date` filter.
    when = date_format(local, pgettext("date format", "l j F Y, H:i"))
    return f"{when} {short}" if short == str(zone) else f"{when} {short} ({zone})"


def _number(count: int) -> str:
    return number_format(count, force_grouping=True)


def _terms(seat: Seat) -> str:
    match = seat.match
    values = {"field": FIELDS[match.size], "clock": clocks.terms(match.clock), "turn": match.turn}
    if match.is_in_a_league:
        terms = gettext("%(field)s, %(clock)s, in the league")
    elif match.tournament and (pairing := Pairing.objects.filter(match=match).first()):
        values |= {"title": isolated(one_line(match.tournament.name)), "round": pairing.round}
        terms = gettext("%(field)s, %(clock)s, round %(round)s of %(title)s")
    else:
        # Translators: Such as "Small field, 3 days a turn, rated".
        terms = gettext("%(field)s, %(clock)s, rated") if match.rated else gettext("%(field)s, %(clock)s, casual")
    other_rules = f" · {one_line(rule_sets.label_of(match.ruleset))}" if match.ruleset else ""
    side = gettext("Turn %(turn)s, you are Red.") if seat.side == "red" else gettext("Turn %(turn)s, you are Blue.")
    return (f"{side} {terms}" if match.started_at else terms) % values + other_rules


def _recent(seat: Seat) -> tuple[Facts, Sequence[Facts]]:
    return reading.seat_view(seat), reading.recent_events(seat)


def _add_turn(card: Card, seat: Seat, zone: tzinfo) -> None:
    view, events = _recent(seat)
    card.story = story_of(view, events)
    if view["retreat"]:
        card.news.append(gettext("You made a catch, and have still to choose your retreat."))
    elif seat.match.acted_at:
        card.news.append(gettext("You have begun this turn, but not ended it."))
    card.facts[gettext("Your throw")] = _throw(view)
    if seat.match.clock:
        paused = gettext("Paused while you are on vacation")
        card.facts[gettext("Your deadline")] = in_words(at, zone) if (at := fair_deadline(seat.match)) else paused


def _throw(view: Facts) -> str:
    (first, second), count = view["dice"], view["points"]
    if count > first + second and view["rules"]["version"] == 1:
        words = ngettext(
            "%(first)s and %(second)s: %(count)s point with Rapid Runner",
            "%(first)s and %(second)s: %(count)s points with Rapid Runner",
            count,
        )
    else:
        words = ngettext(
            "%(first)s and %(second)s: %(count)s point", "%(first)s and %(second)s: %(count)s points", count
        )
    throw = words % {"first": first, "second": second, "count": count}
    return f"{throw}. {say('throw.double')}" if first == second else throw
