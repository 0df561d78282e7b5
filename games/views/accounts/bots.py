"""The bots that live on the site."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.people import bot_accounts, profiles
from games.views.common import ROWS_A_PAGE, page_of, player_of


@never_cache
def bots_page(request: HttpRequest) -> HttpResponse:
    online = bot_accounts.online(player_of(request))[:ROWS_A_PAGE]
    return render(
        request, "site/bots.html", {"bots": online, "page": page_of(request, profiles.leaderboard(bots=True))}
    )
