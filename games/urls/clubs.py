from django.urls import path

from games.costs import by_members, by_standings, costs
from games.views import league, reports
from games.views.clubs import cards, club_accounts, clubs
from games.views.tournaments import together, tournament_running, tournaments

urlpatterns = [
    path("card/", cards.card_login, name="card_login"),
    path("clubs/", clubs.my_clubs, name="clubs"),
    path("clubs/join/<slug:link_key>/", clubs.join, name="join_club"),
    path("clubs/<slug:club_id>/", costs(4)(clubs.club_page), name="club"),
    path("clubs/join/<slug:link_key>/report/", reports.report_club_by_link, name="report_club_by_link"),
    path("clubs/<slug:club_id>/report/", reports.report_club, name="report_club"),
    path("clubs/<slug:club_id>/move/", costs(10)(club_accounts.move), name="move_accounts"),
    path("clubs/<slug:club_id>/leave/", clubs.leave, name="leave_club"),
    path("clubs/<slug:club_id>/link/", clubs.renew_link, name="renew_club_link"),
    path("clubs/<slug:club_id>/pair/", costs(3)(clubs.pair), name="pair_members"),
    path("clubs/<slug:club_id>/add/", costs(10)(club_accounts.add), name="add_accounts"),
    path("clubs/<slug:club_id>/cards/", costs(3)(club_accounts.new_cards), name="new_cards"),
    path("clubs/<slug:club_id>/members/<int:member_id>/", club_accounts.member_page, name="club_member"),
    path("clubs/<slug:club_id>/export/", club_accounts.export, name="export_club"),
    path("clubs/<slug:club_id>/delete/", club_accounts.delete, name="delete_club"),
    path("clubs/<slug:club_id>/league/", costs(5)(league.league_page), name="club_league"),
    path("league/", costs(by_members(3))(league.league_page), name="league"),
    path("tournaments/", costs(2)(tournaments.tournament_list), name="tournaments"),
    path("tournaments/new/", tournament_running.new_tournament, name="new_tournament"),
    path("tournaments/<slug:tournament_id>/", costs(by_standings(4))(tournaments.tournament_page), name="tournament"),
    path("tournaments/<slug:tournament_id>/room/", costs(by_standings(4))(tournaments.room), name="room"),
    path(
        "tournaments/<slug:tournament_id>/standings.csv",
        costs(by_standings(5))(tournaments.sheet),
        name="standings_file",
    ),
    path("tournaments/<slug:tournament_id>/report/", reports.report_tournament, name="report_tournament"),
    path("tournaments/<slug:tournament_id>/join/", tournaments.join, name="join_tournament"),
    path("tournaments/<slug:tournament_id>/leave/", tournaments.leave, name="leave_tournament"),
    path("tournaments/<slug:tournament_id>/start/", tournament_running.start, name="start_round"),
    path("tournaments/<slug:tournament_id>/end/", tournament_running.end, name="end_tournament"),
    path("tournaments/<slug:tournament_id>/entrants/", costs(3)(tournament_running.entrants), name="choose_entrants"),
    path(
        "tournaments/<slug:tournament_id>/rounds/<int:round_number>/boards/<int:board>/",
        tournament_running.correct,
        name="correct_result",
    ),
    path("matches/<slug:match_id>/together/", together.play_together, name="play_together"),
    path("matches/<slug:match_id>/apart/", together.play_apart, name="play_apart"),
]
