"""Finding opponents: the lobby, the search, the leaderboard and profiles."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.links import STUCK_ON
from accounts.models import User
from games import policy
from games.contests import ladder
from games.learn.puzzles import collection
from games.matches import listing, tallies
from games.matches.timing import vacation
from games.people import bot_accounts, complaints, profiles, progress
from games.study import luck_chart
from games.templatetags.page_words import WOODS
from games.views.common import (
    page_of,
    player_button,
    player_of,
)
from games.views.forms import clock_choices

BOTS_IN_THE_LOBBY = 4
# The keys of a tally by which a profile parts the results, with their labels.
SPLITS = (
    {"red": gettext_lazy("As Red"), "blue": gettext_lazy("As Blue")},
    WOODS,
    {"slow": gettext_lazy("Days a turn"), "live": gettext_lazy("Live clock"), "no_clock": gettext_lazy("No clock")},
)


@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if not policy.can(player, "meet_strangers"):
        return redirect("clubs")
    context = {
        "page": page_of(request, listing.open_challenges(player).prefetch_related("seats__player__rating")),
        "own": listing.unfinished_seats(player).filter(match__listed=True) if player else [],
        "clocks": clock_choices(),
        "bots": bot_accounts.online(player)[:BOTS_IN_THE_LOBBY],
    }
    return render(request, "site/lobby.html", context)


def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    reachable = User.objects.filter(policy.challengeable_by(player_of(request)), pk=OuterRef("pk"))
    found = profiles.search(text).annotate(is_reachable=Exists(reachable))
    return render(request, "site/players.html", {"q": text, "page": page_of(request, found)})


def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(request, "site/leaderboard.html", {"page": page_of(request, profiles.leaderboard())})


def profile(request: HttpRequest, name: str) -> HttpResponse:
    reader = player_of(request)
    shown = policy.player_named(name, reader=reader) or player_named(request, name.rstrip(STUCK_ON))
    if name != shown.username:
        return redirect("profile", shown.username)
    is_own = reader == shown
    tally = tallies.tally_of(shown, with_dice=is_own)
    rungs = ladder.rungs_in(tally)
    context: dict[str, object] = {
        "shown": shown,
        "may_challenge": policy.refusal_between(reader, shown, "challenge") is None,
        "rank": profiles.rank_of(shown),
        "results": tally.score(),
        "graph": progress.rating_graph(shown),
        "splits": [
            [(label, tally.score(key)) for key, label in group.items() if any(tally.score(key))] for group in SPLITS
        ],
        "on_vacation": vacation.current(shown) is not None,
        "page": page_of(request, profiles.shown_seats(shown, reader)),
        "ladder_rating": ladder.rating_of(shown) if any(key.startswith("level") for key in tally.scores) else None,
        "rungs": rungs,
    }
    if is_own:
        luck = progress.luck_in(tally)
        context |= {"luck": luck, "verdict": luck and luck_chart.verdict_on(luck)}
        context |= {"solved": len(progress.solved_by(shown)), "puzzles": len(collection.puzzles())}
    elif reader:
        lost, drawn, won = tally.against(reader.pk)
        context["between_us"] = tallies.Score(won, drawn, lost)
        context["blocked"] = reader.blocks.filter(blocked=shown).exists()
        context["is_followed"] = reader.follows.filter(followed=shown).exists()
    return render(request, "site/profile.html", context)


@player_button(back_to="account", shown_on="profile")
def block(request: HttpRequest, player: User, name: str) -> HttpResponse:
    other = player_named(request, name, or_guest=True)
    complaints.block(player=player, other=other)
    done = _("%(name)s is blocked, and can no longer challenge you or chat with you.")
    messages.success(request, done % {"name": other.shown_name_to(player)})
    return back_to(other)


@player_button(back_to="account", shown_on="profile")
def unblock(request: HttpRequest, player: User, name: str) -> HttpResponse:
    other = player_named(request, name, or_guest=True)
    complaints.unblock(player=player, other=other)
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.shown_name_to(player)})
    return back_to(other)


def back_to(other: User) -> HttpResponse:
    return redirect("profile", other.username) if policy.can(other, "have_profile") else redirect("my_matches")


def player_named(request: HttpRequest, name: str, *, or_guest: bool = False) -> User:
    if player := policy.player_named(name, reader=player_of(request), or_guest=or_guest):
        return player
    raise Http404
