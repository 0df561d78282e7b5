from django.urls import path

from games.costs import costs
from games.views import about, front, people, players, reports
from games.views.accounts import account, bots, parents, programmers, wardrobe
from games.views.matches import challenge, my_matches, starting

urlpatterns = [
    path("", front.front_page, name="front"),
    *(
        path(f"{page}/", costs(2)(about.owners_page), {"page": page}, name=page)
        for page in ("about", "privacy", "conduct")
    ),
    path("robots.txt", about.robots, name="robots"),
    path("matches/", costs(6)(my_matches.my_matches), name="my_matches"),
    path("matches/next/", my_matches.next_match, name="next_match"),
    path("matches/new/", costs(3)(starting.new_match), name="new_match"),
    path("matches/computer/", costs(3)(starting.play_computer), name="play_computer"),
    path("matches/one-device/", costs(3)(starting.share_device), name="share_device"),
    path("matches/<slug:match_id>/accept/", challenge.accept, name="accept_challenge"),
    path("matches/<slug:match_id>/clocks/", costs(3)(challenge.choose_clocks), name="choose_clocks"),
    path("matches/<slug:match_id>/decline/", challenge.decline, name="decline_challenge"),
    path("matches/<slug:match_id>/thumbnail.png", costs(2)(my_matches.thumbnail)),
    path("lobby/", costs(3)(players.lobby), name="lobby"),
    path("lobby/pair/", costs(3)(starting.pair_quickly), name="pair_quickly"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("bots/", costs(2)(bots.bots_page), name="bots"),
    path("people/", costs(4)(people.people_page), name="people"),
    path("people/challenge/", costs(5)(people.challenge), name="challenge_person"),
    path("players/<str:name>/follow/", people.follow, name="follow_player"),
    path("players/<str:name>/unfollow/", people.unfollow, name="unfollow_player"),
    path("players/", players.search, name="players"),
    path("players/<str:name>/", costs(3)(players.profile), name="profile"),
    path("players/<str:name>/block/", players.block, name="block_player"),
    path("players/<str:name>/unblock/", players.unblock, name="unblock_player"),
    path("players/<str:name>/report/", reports.report_player, name="report_player"),
    path("account/", costs(10)(account.account_page), name="account"),
    path("account/three/", costs(3)(wardrobe.wardrobe), name="wardrobe"),
    path("account/reach/", account.choose_audience, name="choose_audience"),
    path("account/parent/", costs(10)(parents.parents_page), name="parent"),
    path("account/child/", costs(10)(parents.become_child), name="become_child"),
    path("account/keep/", costs(10)(parents.keep_account), name="keep_account"),
    path("account/vacation/start/", account.start_vacation, name="start_vacation"),
    path("account/vacation/end/", account.end_vacation, name="end_vacation"),
    path("account/programmers/", costs(3)(programmers.programmers_page), name="programmers"),
    path("account/tokens/", costs(3)(programmers.make_token), name="make_token"),
    path("account/tokens/<int:token_id>/revoke/", programmers.revoke_token, name="revoke_token"),
    path("account/bots/", costs(3)(programmers.make_bot), name="make_bot"),
    path("account/bots/<int:bot_id>/token/", costs(3)(programmers.renew_bot_token), name="renew_bot_token"),
    path("account/bots/<int:bot_id>/delete/", programmers.delete_bot, name="delete_bot"),
    path("account/webhooks/", costs(3)(programmers.add_webhook), name="add_webhook"),
    path("account/webhooks/<int:webhook_id>/test/", programmers.test_webhook, name="test_webhook"),
    path("account/webhooks/<int:webhook_id>/remove/", programmers.remove_webhook, name="remove_webhook"),
    path("account/data/", account.download_data, name="download_data"),
    path("account/delete/", account.delete_account, name="delete_account"),
]
