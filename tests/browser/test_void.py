"""The Void in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

import startable
from tests.browser.accessibility import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.hands import by_keys, by_mouse, by_touch, caught_up, play_by_hand, set_table, stored

pytestmark = pytest.mark.browser

DUEL = startable.load("void")


def board(page):
    """What the board shows, without what can be clicked on it."""
    return page.locator("#board [data-flip], #board .pawn").evaluate_all(
        "all => all.map(part => part.dataset.flip?.endsWith('True') ? part.innerHTML : part.getAttribute('transform'))"
    )


def my_turn(page):
    expect(page.locator("#headline")).to_contain_text("Your turn")


def test_two_clicks_from_the_home_page_to_a_move_against_a_bot(visit):
    page = visit()
    assert_accessible(page)
    page.locator('[data-game="void"]').click()
    my_turn(page)
    expect(page).to_have_title(re.compile("Your turn"))
    page.get_by_role("button", name="End actions").click()
    expect(page.locator("#headline, #confirm[open]").last).to_contain_text(re.compile("Finish your turn|still has"))
    page.goto("/")
    expect(page.locator("#my-tables")).to_contain_text("Your turn")


def test_a_whole_game_against_bots_then_its_replay_and_a_rematch(visit, server):
    game = startable.load("void", players=4)
    page = visit()
    set_table(page, ["human", "normal", "random", "random"])
    play_by_hand(server, game, {0: (page, by_mouse)}, until=lambda s: s.view(0)["round"] == 3 and s.to_act == [0])
    my_turn(page)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(page)

    winner = play_by_hand(server, game, {0: (page, by_mouse)}).result.winners[0]
    expect(page.locator(".end")).to_contain_text("reached the technology")
    expect(page.locator(".end li").first.locator(f".seat-{winner}")).to_be_visible()
    assert_accessible(page)
    last, table = board(page), page.url

    page.get_by_role("link", name="Replay").click()
    caught_up(page, 0)
    page.get_by_role("slider").press("End")
    caught_up(page, stored(server, game)[0])
    assert board(page) == last

    page.goto(table)
    page.get_by_role("button", name="Rematch").click()
    my_turn(page)
    assert page.url != table


@pytest.mark.encore
def test_a_whole_game_at_one_screen_by_keyboard_hides_each_hand_from_the_other(visit, server):
    page = visit()
    set_table(page, ["human", "human"])
    hands = dict.fromkeys((0, 1), (page, by_keys))
    first = stored(server, DUEL)[1].to_act
    play_by_hand(server, DUEL, hands, until=lambda state: state.to_act != first)
    for _ in ("as it is", "after a reload"):
        expect(page.locator("#curtain")).to_contain_text(f"Pass the screen to Player {2 - first[0]}")
        expect(page.locator(".hand, #log .secret")).to_have_count(0)
        page.reload()
    assert play_by_hand(server, DUEL, hands).result.ending == "technology"
    expect(page.locator(".end")).to_contain_text("reached the technology")


@pytest.mark.encore
def test_a_whole_game_with_a_friend_on_a_phone_and_a_spectator(visit, server):
    host = visit()
    set_table(host, ["human", "open"])
    link = host.locator(".lobby input").input_value()
    assert_accessible(host)

    friend = visit(link, PHONE)
    friend.get_by_label("Your name").fill("<b>Zoë</b>")
    friend.get_by_role("button", name="Sit here").tap()
    expect(host.locator(".explorer.seat-1")).to_contain_text("<b>Zoë</b>")
    spectator = visit(link)
    expect(spectator.get_by_text("You are watching.")).to_be_visible()
    expect(spectator.locator(".hand")).to_have_count(0)

    play_by_hand(server, DUEL, {0: (host, by_mouse), 1: (friend, by_touch)})
    for page in (host, friend, spectator):
        expect(page.locator(".end")).to_contain_text("reached the technology")
    assert board(host) == board(friend) == board(spectator)
    assert friend.evaluate("document.documentElement.scrollWidth") == 390
    assert friend.locator('[data-cell="a1"]').bounding_box()["width"] >= 40


def test_undo_and_arrow_keys_and_the_same_place_after_a_reload_and_a_restart(visit, server):
    page = visit()
    set_table(page, ["human", "normal"])
    my_turn(page)
    page.locator('[data-cell="b2"]').focus()
    for key in ("ArrowRight", "ArrowUp", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#log")).to_contain_text("sees at c3")
    expect(page.locator('[data-cell="c3"]')).to_be_focused()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()

    page.get_by_role("button", name="End actions").click()
    expect(page.locator("#headline")).to_contain_text("Finish your turn")
    page.reload()
    expect(page.locator("#headline")).to_contain_text("Finish your turn")

    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    expect(page.locator("#offline")).to_be_hidden()
    page.get_by_role("button", name="Undo").click()
    my_turn(page)
    expect(page.locator("#log").get_by_text("sees at c3")).to_have_count(1)


def test_the_other_pages_are_accessible_and_fit_a_phone(visit):
    for path in ("/", "/games/void/new", "/games/void/guide", "/games/void/rulings"):
        page = visit(path, PHONE)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_shared_screen_shows_no_hand_while_it_waits_for_a_guest_but_keeps_the_hosts_controls(visit):
    page = visit()
    set_table(page, ["human", "human", "open"])
    expect(page.get_by_role("button", name="Add a bot")).to_be_visible()
    expect(page.locator(".hand")).to_have_count(0)
    page.get_by_role("button", name="Add a bot").click()
    expect(page.locator("#curtain")).to_be_visible()
    expect(page.locator(".hand")).to_have_count(0)


def test_a_double_click_makes_one_move(visit, server):
    page = visit()
    set_table(page, ["human", "normal"], seed="15")  # the corner card is a crossing
    my_turn(page)
    step = stored(server, DUEL)[0]
    corner = page.locator('[data-cell="a1"]')
    corner.click()
    for count in (1, 2):  # the first discovers the corner, and the second comes when that is showing
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        caught_up(page, step + 1)
    expect(page.locator('[data-act="advance a1"]')).to_be_hidden()
    expect(page.locator('[data-act="advance a1"]')).to_be_attached()
    page.wait_for_timeout(200)
    assert stored(server, DUEL)[0] == step + 1
