"""Other keyboard layouts, and presses that come twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.driver import Finger, Mouse, Player
from tests.serving import Table

pytestmark = pytest.mark.browser

CONTROL = 2

# A tap as Safari gives it, with no count, and soon after the last however slow this machine is.
TAP = """([selector, at]) => {
  const target = document.querySelector(selector);
  const press = new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch", clientX: 9, clientY: 9 });
  Object.defineProperty(press, "timeStamp", { value: at });
  target.dispatchEvent(press);
  target.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
  target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
}"""


def tap(page, selector, at):
    page.evaluate(TAP, [selector, at])


def click(page, selector, at):
    """The system counts the clicks of a double click."""
    page.locator(selector).first.dispatch_event("click", {"detail": 2 if at % 1000 else 1})


def strike(page, key, code, modifiers=0, **more):
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers, **more}
    )


def seated(page, server, *table, **more):
    player = Player(page, server, Mouse)
    player.sit(Table(server.http, *table, seed=3, **more))
    player.look()
    return player


@pytest.mark.parametrize(
    ("end", "undo", "not_undo"),
    [
        (("у", "KeyE"), ("я", "KeyZ"), ("ц", "KeyW")),
        (("e", "KeyE"), ("z", "KeyW"), ("w", "KeyZ")),
        (("e", "KeyD"), ("z", "Slash"), (";", "KeyZ")),
    ],
    ids=["Russian", "AZERTY", "Dvorak"],
)
def test_shortcuts_work_on_any_layout(visit, server, end, undo, not_undo):
    page = seated(visit(None), server, ["human", "normal"]).page
    page.evaluate("addEventListener('click', ({ target }) => (window.pressed = target.dataset.act ?? target.id))")
    page.evaluate("document.querySelector('[data-act=end]').removeAttribute('data-warn')")
    prompt = page.locator("#headline").inner_text()
    strike(page, *end)
    expect(page.locator("#headline")).to_contain_text("Finish your turn")
    strike(page, *not_undo, CONTROL)
    assert page.evaluate("pressed") == "end"
    strike(page, *undo, CONTROL)
    expect(page.locator("#headline")).to_have_text(prompt)


def test_signs_work_on_a_russian_layout_and_digits_on_azerty(visit, server):
    player = seated(visit(None), server, ["human", "normal"], "ether3d6", options={"clock": "paced"})
    page = player.page
    player.play(until=lambda state: state.view(0)["phase"] == "place")
    page.locator("#headline").focus()
    strike(page, "ю", "Period")
    expect(page.locator("#headline")).not_to_be_focused()
    key = page.locator(
        "[data-act^='place']:is([aria-keyshortcuts='1'], [aria-keyshortcuts='2'], [aria-keyshortcuts='3'])"
    ).first
    digit, action = key.get_attribute("aria-keyshortcuts"), key.get_attribute("data-act")
    key.evaluate("key => key.removeAttribute('data-warn')")
    with page.expect_response("**/actions*"):
        strike(page, '&é"'[int(digit) - 1], f"Digit{digit}")
    assert player.sent()[-1] == action


@pytest.mark.parametrize("press", [tap, click])
def test_a_double_press_on_a_mission_does_not_choose_its_squad_too(visit, server, press):
    player = seated(visit(None), server, ["human"], "masseffect", options={"mission": "campaign"})
    page, before = player.page, len(player.sent())
    press(page, "[data-act]", 1000)
    player.look()
    expect(page.locator("[data-act^='squad']").first).to_be_attached()
    press(page, "[data-act^='squad']", 1200)
    assert not page.evaluate("document.body.dataset.sending")
    assert len(player.sent()) == before + 1
    with page.expect_response("**/actions*"):
        press(page, "[data-act^='squad']", 3000)


def test_two_quick_clicks_are_one_though_the_system_did_not_count_them(visit, server):
    page = visit(None)
    player = seated(page, server, ["human"], "masseffect", options={"mission": "campaign"})
    page.locator("button[data-go-to]").first.dispatch_event("click")
    mouse, box = Mouse(page), page.locator("[data-act]").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.click(x, y)
    squad = page.locator("[data-act^='squad']").first
    everywhere = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: 99"
    squad.evaluate("(squad, style) => (document.body.appendChild(squad).style.cssText = style)", everywhere)
    page.evaluate("document.body.lastElementChild.removeAttribute('data-slide')")
    mouse.click(x + 6, y, after=0.2)
    assert not page.evaluate("document.body.dataset.sending")
    assert len(player.sent()) == 1
    with page.expect_response("**/actions*"):
        mouse.click(x, y)


@pytest.mark.parametrize("press", [tap, click])
def test_a_double_press_is_one_move_in_a_game_played_in_haste_too(visit, server, press):
    player = seated(visit(None), server, ["human", "normal"], "ether3d6", options={"clock": "paced"})
    player.play(until=lambda state: state.view(0)["phase"] == "place")
    page, before, place = player.page, len(player.sent()), "#board [data-act^='place']:not([data-warn])"
    with page.expect_response("**/actions*"):
        press(page, place, 1000)
    player.look()
    press(page, place, 1200)
    assert not page.evaluate("document.body.dataset.sending")
    assert len(player.sent()) == before + 1


@pytest.mark.parametrize("press", [tap, click])
def test_a_double_press_does_not_answer_the_warning_that_it_brings_up(visit, server, press):
    page = seated(visit(None), server, ["human", "normal"]).page
    page.locator("#open-settings").click()
    press(page, "[data-command=resign]", 1000)
    press(page, "#confirm [value=yes]", 1200)
    expect(page.locator("#confirm")).to_be_visible()


def test_real_taps_in_quick_succession_are_one_and_a_second_apart_are_two(visit, server):
    page = visit(f"/tables/{Table(server.http, ['human', 'open']).id}", PHONE)
    page.get_by_role("button", name="Table", exact=True).tap()
    finger, box = Finger(page), page.locator("#settings").get_by_role("button", name="Close").bounding_box()
    point = box["x"] + 9, box["y"] + 9
    page.evaluate(
        """() => settings.addEventListener("close", () => {
            const under = Object.assign(document.createElement("button"), { onclick: () => (under.value += "x") });
            Object.assign(under.style, { position: "fixed", inset: 0, zIndex: 99, width: "100%", height: "100%" });
            document.body.append(Object.assign(under, { id: "under" }));
        })"""
    )
    finger.tap(*point)
    expect(page.locator("#under")).to_be_visible()
    finger.touch("touchStart", point, after=0.15)
    finger.touch("touchEnd")
    finger.tap(*point)
    expect(page.locator("#under")).to_have_js_property("value", "x")


def test_a_held_enter_presses_a_button_once(visit, server):
    page = visit(f"/tables/{Table(server.http).id}")
    page.evaluate(
        """() => {
            window.presses = 0;
            const button = Object.assign(document.createElement("button"), { onclick: () => presses++ });
            document.body.appendChild(button).focus();
        }"""
    )
    for _ in range(3):
        page.keyboard.down("Enter")
    assert page.evaluate("presses") == 1


def held_back(page, pattern):
    """The requests that wait, so that the second press surely comes before the first is answered."""
    waiting = []
    page.route(pattern, lambda route: waiting.append(route))
    return waiting


def test_a_guest_takes_one_seat_however_often_they_press(visit, server):
    page = visit(f"/tables/{Table(server.http, ['human', 'open', 'open']).id}")
    waiting = held_back(page, "**/seats/*")
    with page.expect_request("**/seats/*"):
        page.locator("[data-claim='1']").click()
    page.locator("[data-claim='1']").click()
    page.locator("[data-claim='2']").click()
    page.locator("#my-name").press("Enter")
    waiting.pop(0).continue_()
    expect(page.locator("body[data-viewer]")).to_be_attached()
    assert waiting == []
    expect(page.locator("#toast")).to_be_empty()


@pytest.mark.parametrize(
    ("path", "button"), [("/", "[data-game=void]"), ("/games/void/new", "#new-table [type=submit]")]
)
def test_a_second_press_while_the_table_loads_sets_no_second_table(visit, path, button):
    page = visit(path)
    page.route("**/tables/*", lambda route: route.fulfill(status=204))  # so the page stays, as on a slow link
    page.evaluate("() => { const real = fetch; window.asked = 0; window.fetch = (...all) => (asked++, real(...all)); }")
    with page.expect_request(lambda request: request.is_navigation_request()):
        page.locator(button).dispatch_event("click")
    asked = page.evaluate("asked")
    page.locator(button).dispatch_event("click")
    assert page.evaluate("asked") == asked
