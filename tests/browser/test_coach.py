"""The review, practice and the puzzles, as a player meets them on a phone."""

import re

from playwright.sync_api import expect

from games.engine import Rules
from games.lab.match import Fixture, play_match
from games.learn.puzzles.attempt import PuzzleAttempt
from games.learn.puzzles.collection import puzzles
from games.matches.starting import challenges
from games.models import Match
from tests.browser.board_page import STILL, BoardPage, forgive
from tests.support.matches import PASSWORD, Game, make_challenge, make_player


def lost_match(player):
    record = play_match(Fixture("easy", "normal", "small", 1, Rules(), keep_record=True)).record
    game = Game.start(player, make_player(), record=record)
    game.follow(record["actions"])
    return game


def test_a_loser_reviews_his_match_tries_a_turn_again_with_a_hint_and_takes_it_back(visit, axe):
    game = lost_match(player := make_player())
    page = visit(f"/matches/{game.id}/", player, phone=True, **STILL)
    board = BoardPage(page, touch=True)
    page.get_by_role("link", name="Review").tap()
    expect(page.locator(".review-summary")).to_contain_text("than you", timeout=60_000)
    axe(page)
    mistakes, better = board.part("mistakes").get_by_role("button"), board.part("advised").locator(".route-line")
    # The earliest is taken, so that no throw of the computer's can end the practice at once.
    turn = min(int(re.search(r"Turn (\d+)", text)[1]) for text in mistakes.all_inner_texts())
    (earliest := mistakes.filter(has_text=f"Turn {turn}:")).tap()
    expect(board.part("caption")).to_contain_text("A better")
    expect(board.part("turn")).to_have_text(f"Turn {turn}")
    expect(page.get_by_label("As Red saw it")).to_be_checked()
    expect(better).not_to_have_count(0)
    walkers = {e["child"] for e in game.events("red") if e["type"] == "step" and e["turn"] == turn}
    expect(board.part("played").locator(".trail")).to_have_count(len(walkers))
    expect(board.part("caption")).to_contain_text("The dots show the turn that was played.")
    board.part("graph").tap(position={"x": 1, "y": 20})
    expect(board.part("played").locator(".trail")).to_have_count(0)
    expect(board.part("turn")).to_have_text("Turn 1")
    expect(board.part("swing")).to_contain_text("You: ")

    earliest.tap()
    page.get_by_role("button", name="Try from here").tap()
    board.settled().part("ask-hint").tap()
    expect(better).not_to_have_count(0, timeout=60_000)
    first = Match.objects.get(kind="practice", seats__player=player)
    assert first.turn == turn and not first.position.is_stolen("red")
    axe(page)
    board.end_turn()
    expect(better).to_have_count(0)
    expect(board.part("turn")).to_have_text(f"Turn {turn + 2}", timeout=60_000)
    laptop = BoardPage(visit(f"/matches/{first.pk}/", player, **STILL)).settled()
    laptop.connected()
    board.settled().part("take-back").tap()
    for device in (page, laptop.page):
        expect(device).not_to_have_url(re.compile(first.pk))
    laptop.page.close()
    expect(board.settled().part("turn")).to_have_text(f"Turn {turn}")

    again = Game(Match.objects.get(kind="practice", seats__player=player).pk)
    again.end_turn()
    again.resign("red")
    page.reload()
    board.part("undo-loss").tap()
    expect(page).not_to_have_url(re.compile(again.id))
    expect(board.settled().part("turn")).to_have_text(f"Turn {turn}")
    again = Game(Match.objects.get(kind="practice", seats__player=player).pk)
    again.end_turn()
    again.resign("red")
    page.goto(f"/matches/{again.id}/dice/")
    page.get_by_role("button", name="Check these dice").tap()
    expect(board.part("outcome")).to_contain_text("These dice check out")
    # That is how each board learnt that the first match was gone.
    for device in (page, laptop.page):
        forgive(device, "404")


def test_a_visitor_fails_a_puzzle_solves_it_and_finds_it_ticked(visit, axe):
    number, puzzle = next((n, one) for n, one in puzzles().items() if one.kind == "safe")
    page = visit(f"/puzzles/{number}/", phone=True, **STILL)
    board, (answer,) = BoardPage(page, touch=True), puzzle.answer
    axe(board.settled().page)
    board.end_turn()
    expect(board.part("coach-advice")).to_contain_text("along the line. The risk is")
    expect(board.part("advised").locator(".route-line")).to_have_count(1)
    page.get_by_role("link", name="Show the answer").tap()
    expect(board.settled().part("advised").locator(".route-line")).to_have_count(1)
    page.goto(f"/puzzles/{number}/")
    board.settled().move(answer["child"], tuple(answer["path"][-1]))
    # A turn with nothing left in it ends by itself.
    if not PuzzleAttempt(puzzle, puzzle.answer).to_json()["view"]["idle"]:
        board.end_turn()
    expect(board.part("coach-advice")).to_contain_text("only this one")
    page.get_by_role("link", name="All", exact=True).tap()
    expect(page.locator(".solved")).to_have_text(str(number))
    axe(page)

    page.goto("/accounts/login/?next=/puzzles/")
    page.locator("[name=login]").fill((player := make_player()).username)
    page.locator("[name=password]").fill(PASSWORD)
    with page.expect_response("**/me/puzzles"):
        page.keyboard.press("Enter")
    expect(visit("/puzzles/", player).locator(".solved")).to_have_text(str(number))


def test_a_hint_goes_on_after_its_first_step_and_its_words_cover_no_button(visit):
    player = make_player(language="de")
    match = make_challenge(player=player, computer="duckling", size="small", side="red", practice=True)
    challenges.accept(match_id=match.pk, player=player)
    game = Game(match.pk).restage(rules=Rules())
    state = game.match.load_state()
    state.command_points["red"] = 9
    Match.objects.filter(pk=match.pk).update(state=state.to_json())
    board = BoardPage(visit(f"/matches/{match.pk}/", player, phone=True, **STILL), touch=True).settled()
    board.part("ask-hint").tap()
    expect(board.part("hint")).to_contain_text(re.compile("Linie entlang.*Kaufe.*Schritte"), timeout=60_000)
    button, words = board.part("ask-hint").bounding_box(), board.part("advice").locator("div").bounding_box()
    assert button["y"] + button["height"] <= words["y"]
    board.part("confirm").tap()
    expect(board.part("hint")).to_have_text(re.compile("^Kaufe [A-Z]"), timeout=60_000)
