import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import PHONE, draw, on_screen, open_reader, scores, swipe
from tests.support import DRAWINGS


def test_digits_drawn_with_a_mouse_are_read_and_the_server_agrees(page):
    open_reader(page)
    for digit, strokes in enumerate(DRAWINGS):
        page.click("#clear")
        expect(page.locator("#digit")).to_be_empty()
        draw(page, strokes)
        expect(page.locator("#digit")).to_have_text(str(digit))
        expect(page.locator("#server")).to_contain_text("same scores")


def test_a_finger_draws_without_scrolling_and_a_second_one_is_ignored(new_page):
    page = open_reader(new_page(**PHONE))
    for digit, other_finger in ((3, None), (6, None), (8, on_screen(page, [[(95, 95)]])[0][0])):
        page.click("#clear")
        swipe(page, on_screen(page, DRAWINGS[digit])[0], other_finger)
        expect(page.locator("#digit")).to_have_text(str(digit))
        assert page.evaluate("scrollY") == 0
        assert page.input_value("#curl").count("[[") == 1
    assert (
        page.locator("#scores").bounding_box()["y"] + page.locator("#scores").bounding_box()["height"] < 740
    )


def test_a_stylus_keeps_its_stroke_when_it_leaves_the_pad(page):
    open_reader(page)
    session = page.context.new_cdp_session(page)
    (line,) = on_screen(page, [[(20, 20), (75, 20), (40, 115), (40, 115)]])
    for kind, (x, y) in zip(["mousePressed", "mouseMoved", "mouseMoved", "mouseReleased"], line, strict=True):
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
        session.send("Input.dispatchMouseEvent", event | {"buttons": int(kind != "mouseReleased")})
    expect(page.locator("#announcement")).to_contain_text("The answer is 7")


def test_a_keyboard_can_draw(page):
    open_reader(page).focus("#pad")
    for key in ["Space", *["ArrowRight"] * 5, *["ArrowDown"] * 8, "Space"]:
        page.keyboard.press(key)
    expect(page.locator("#digit")).to_have_text("7")
    page.keyboard.press("Escape")
    expect(page.locator("#digit")).to_be_empty()


def test_the_answer_shows_as_the_pen_moves_and_is_announced_when_it_lifts(page):
    draw(open_reader(page), DRAWINGS[7], lift=False)
    expect(page.locator("#digit")).to_have_text("7")
    expect(page.locator("#announcement")).not_to_contain_text("7")
    page.mouse.up()
    expect(page.locator("#announcement")).to_contain_text("The answer is 7")


def test_undo_takes_back_one_stroke(page):
    draw(open_reader(page), DRAWINGS[1])
    before = scores(page)
    draw(page, DRAWINGS[0])
    assert scores(page) != before
    page.click("#undo")
    assert scores(page) == before


def test_a_dash_gets_a_visible_doubt(page):
    draw(open_reader(page), [[(20, 50), (80, 52)]])
    expect(page.locator("#verdict")).to_have_text(re.compile(r"Not sure. Its next guess is \d"))


def test_a_small_digit_in_a_corner_is_read_only_with_centring_on(page):
    draw(open_reader(page), [[(x * 0.3, y * 0.3) for x, y in DRAWINGS[2][0]]])
    expect(page.locator("#digit")).to_have_text("2")
    page.uncheck("#normalise")
    expect(page.locator("#verdict")).to_contain_text("Not sure")
    expect(page.locator("#server")).to_contain_text("same scores")


def test_ink_is_under_the_cursor_at_odd_densities_and_after_a_resize(new_page):
    page = open_reader(new_page(device_scale_factor=1.5))
    draw(page, [[(80, 10), (80, 90)]])
    inked = """() => {
        const pad = document.getElementById("pad");
        const alphaAt = (x) => pad.getContext("2d").getImageData(x * pad.width, pad.height / 2, 1, 1).data[3];
        const isSharp = Math.abs(pad.width - 1.5 * pad.clientWidth) < 2;
        return isSharp && alphaAt(0.8) && !alphaAt(0.75) && !alphaAt(0.85);
    }"""
    assert page.evaluate(inked)
    page.set_viewport_size({"width": 500, "height": 700})
    page.screenshot()  # waits for a frame
    assert page.evaluate(inked)


def test_no_canvas_is_read_back(page):
    page.add_init_script(
        "delete CanvasRenderingContext2D.prototype.getImageData;delete HTMLCanvasElement.prototype.toDataURL"
    )
    draw(open_reader(page), DRAWINGS[5])
    expect(page.locator("#digit")).to_have_text("5")


def test_a_slow_stale_or_missing_reply_disturbs_nothing(page):
    held = []
    open_reader(page).route("**/classify*", lambda route: held.append(route))
    draw(page, DRAWINGS[7])
    page.click("#clear")
    draw(page, DRAWINGS[2])
    expect(page.locator("#digit")).to_have_text("2")
    while len(held) < 2:
        page.wait_for_timeout(20)
    held[1].continue_()
    expect(page.locator("#server")).to_contain_text("same scores")
    held[0].fulfill(json={"scores": [1]})
    page.wait_for_timeout(200)
    assert "same scores" in page.inner_text("#server")

    page.unroute("**/classify*")
    page.context.set_offline(True)
    page.click("#clear")
    draw(page, DRAWINGS[3])
    expect(page.locator("#server")).to_contain_text("No reply")
    expect(page.locator("#digit")).to_have_text("3")


def test_the_page_loads_within_its_budget_and_a_sample_is_small(page, server):
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    open_reader(page).wait_for_load_state("networkidle")

    def transferred():
        return sum(r.sizes()["responseBodySize"] + r.sizes()["responseHeadersSize"] for r in requests)

    assert 100_000 < (loaded := transferred()) <= 220_000
    assert all(request.url.startswith(server) for request in requests)
    page.click("#sample")
    expect(page.locator("#sample-note")).to_contain_text("MNIST test digit")
    expect(page.locator("#digit")).not_to_be_empty()
    assert transferred() - loaded < 20_000


def test_classic_is_one_click_away_on_the_same_drawing(page):
    draw(open_reader(page), DRAWINGS[7])
    tuned = scores(page)
    page.get_by_label("classic").check()
    expect(page.locator("#firing")).to_contain_text("of 3,000 units")
    expect(page.locator("#server")).to_contain_text("same scores")
    assert scores(page) != tuned
    assert page.url.endswith("?model=classic")


@pytest.mark.parametrize(
    ("path", "notice"), [("/?model=<b>", "no model called <b>"), ("/#strokes=abc", "damaged")]
)
def test_a_bad_address_says_so_and_still_works(page, path, notice):
    expect(open_reader(page, path).locator("#notice")).to_contain_text(notice)
    draw(page, DRAWINGS[1])
    expect(page.locator("#digit")).to_have_text("1")
