"""All that one message says about one match. It comes from the player's own view and events, as the board does."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from django.conf import settings
from django.db.models import F
from django.urls import reverse

from accounts.models import User
from games.engine import SIDES, other
from games.matches import reading
from games.models import Mail, Match, Seat
from games.models.match import CLOCKS
from games.notices.mail.timing import fair_deadline, zone_of
from games.telling import pictures
from games.telling.narration import Facts, story_of

Kind = Mail.Kind
# The first of these that a card has gives its headline and its button, and its place among other cards.
HEADLINES = {
    Kind.TURN: ("Your turn against {}", "Take your turn"),
    Kind.REMINDER: ("Time is running out against {}", "Take your turn"),
    Kind.CHALLENGED: ("{} challenges you", "See the challenge"),
    Kind.DRAW_OFFERED: ("{} offers a draw", "Answer the offer"),
    Kind.ACCEPTED: ("{} accepted your challenge", "Open the match"),
    Kind.ANNULLED: ("Your match against {} was annulled", "See the match"),
    Kind.MATCH_OVER: ("Match over: {}", "See the match"),
    Kind.VACATION_OVER: ("Your vacation is over", "See your matches"),
}
# For the matches that a message has no room for.
COUNTED_AS = {
    Kind.TURN: "Your turn",
    Kind.REMINDER: "Time is running out",
    Kind.CHALLENGED: "Challenges to you",
    Kind.DRAW_OFFERED: "Draws offered",
    Kind.ACCEPTED: "Challenges accepted",
    Kind.ANNULLED: "Annulled",
    Kind.MATCH_OVER: "Over",
}
# What the winner and the loser are told.
ENDINGS = {
    "flag": ("You carried their flag home.", "{} carried your flag home."),
    "resign": ("{} resigned.", "You resigned."),
    "timeout": ("{} ran out of time.", "You ran out of time."),
}
ENDINGS_WITH_NO_WINNER = {
    "draw": ("a draw against {}", "You both agreed to a draw."),
    "turn_limit": ("a draw against {}", "The last turn ended with no flag brought home."),
    "abort": ("no result against {}", "The match was called off."),
}
# More than three turns can hold.
RECENT_EVENTS = 400


@dataclass
class Mention:
    kind: Kind
    opponent: str


@dataclass
class Card:
    kind: Kind
    match_id: str
    url: str
    opponent: str
    terms: str
    headline: str
    button: str
    news: list[str] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    picture: bytes = b""


def mention_of(*, seat: Seat, kinds: Collection[str]) -> Mention:
    return Mention(next(kind for kind in HEADLINES if kind in kinds), one_line(seat.opponent.name))


def card_of(*, seat: Seat, kinds: Collection[str], zone: tzinfo, with_picture: bool) -> Card:
    view, mention = reading.seat_view(seat), mention_of(seat=seat, kinds=kinds)
    kind, opponent = mention.kind, mention.opponent
    headline, button = HEADLINES[kind]
    card = Card(kind, view["id"], view["url"], opponent, _terms(view), headline.format(opponent), button)
    if kind == Kind.CHALLENGED:
        card.news.append(f"{opponent} would like to play Steal the Flag with you.")
        if expiry := fair_deadline(seat.match):
            card.facts["Open until"] = in_words(expiry, zone)
    elif kind == Kind.ANNULLED:
        card.news.append("The site's staff have annulled this match. It counts in nobody's results or rating.")
    elif kind == Kind.MATCH_OVER:
        result, cause = _ending(view)
        card.headline, card.news = headline.format(result.format(opponent)), [cause.format(opponent)]
    else:
        _add_news(card, view, kinds)
        if view["to_move"] == view["you"]:
            _add_turn(card, seat, view, zone)
    if with_picture and kind in (Kind.TURN, Kind.REMINDER, Kind.MATCH_OVER):
        teams = {side: view["players"][side]["team"] for side in SIDES}
        card.picture = pictures.field_png(reading.engine_view(seat), teams=teams)
    return card


def counting_card(more: Sequence[Mention]) -> Card:
    counts = Counter(mention.kind for mention in more)
    headline = "And 1 more match" if len(more) == 1 else f"And {len(more):,} more matches"
    card = Card(more[0].kind, "", _my_matches(), "", "The most urgent are above.", headline, "See all your matches")
    card.facts = {label: f"{counts[kind]:,}" for kind, label in COUNTED_AS.items() if counts[kind]}
    return card


def vacation_card(player: User) -> Card:
    headline, button = HEADLINES[Kind.VACATION_OVER]
    card = Card(Kind.VACATION_OVER, "", _my_matches(), "", "It has reached its last day.", headline, button)
    card.news.append("Your clocks are running again, with the time that they had.")
    turns = player.seats.filter(match__to_move=F("side"), match__status=Match.Status.PLAYING)
    turns = turns.exclude(match__clock_seconds=None).order_by("match__deadline")
    card.facts["Matches in which your clock runs"] = f"{turns.count():,}"
    if (first := turns.first()) and (deadline := fair_deadline(first.match)):
        card.facts["Your first deadline"] = in_words(deadline, zone_of(player))
    return card


def one_line(text: str) -> str:
    """A name cannot start a header or a paragraph of its own, or steer a terminal."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def in_words(moment: datetime, zone: tzinfo) -> str:
    """Such as "Thursday 18 March 2027, 13:00 CET (Europe/Berlin)"."""
    local = moment.astimezone(zone)
    short = f"{local:%Z}" if f"{local:%Z}".isalpha() else f"UTC{local:%Z}"
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {short}" + ("" if short == str(zone) else f" ({zone})")


def _my_matches() -> str:
    return f"{settings.BASE_URL}{reverse('my_matches')}"


def _terms(view: Facts) -> str:
    progress = [f"Turn {view['turn']}", f"you are {view['you'].title()}"] if "turn" in view else []
    rated = "rated" if view["rated"] else "casual"
    terms = ", ".join([*progress, f"{view['size']} field", f"{CLOCKS[view['clock']['seconds']]} a turn", rated])
    return terms[0].upper() + terms[1:]


def _add_news(card: Card, view: Facts, kinds: Collection[str]) -> None:
    if Kind.ACCEPTED in kinds:
        theirs = "They have the first turn." if view["turn"] == 1 else "They had the first turn."
        first = "You move first." if view["you"] == "red" else theirs
        card.news.append(f"{card.opponent} accepted your challenge, and the match has begun. {first}")
    if Kind.REMINDER in kinds:
        card.news.append("A reminder: it is still your turn, and most of your time has gone.")
    if view["draw_offer"] == other(view["you"]):
        card.news.append(f"{card.opponent} offers a draw. The offer stands until you next end a turn.")


def _add_turn(card: Card, seat: Seat, view: Facts, zone: tzinfo) -> None:
    events = reading.events_of(seat=seat, after=max(0, view["version"] - RECENT_EVENTS))
    card.story = story_of(view, events)
    if view["retreat"]:
        card.news.append("You made a catch, and have still to choose your retreat.")
    elif any(event["turn"] == view["turn"] and event["type"] in ("step", "bonus") for event in events):
        card.news.append("You have begun this turn, but not ended it.")
    first, second = view["dice"]
    runner = " with Rapid Runner" if view["points"] > first + second else ""
    double = ". A double earns a command point" if first == second else ""
    card.facts["Your throw"] = f"{first} and {second}: {view['points']} points{runner}{double}"
    deadline = fair_deadline(seat.match)
    card.facts["Your deadline"] = in_words(deadline, zone) if deadline else "Paused while you are on vacation"


def _ending(view: Facts) -> tuple[str, str]:
    winner, reason = view["result"]["winner"], view["result"]["reason"]
    if winner is None:
        return ENDINGS_WITH_NO_WINNER[reason]
    won, lost = ENDINGS[reason]
    return ("you won against {}", won) if winner == view["you"] else ("you lost against {}", lost)
