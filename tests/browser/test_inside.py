import re

import numpy as np
from playwright.sync_api import expect

from tests.browser.helpers import draw, number, open_panels, open_reader, scores
from tests.support import DRAWINGS, model_document


def test_the_votes_add_up_to_the_difference_against_every_rival(page):
    draw(open_reader(page), DRAWINGS[7])
    R = scores(page)
    for rival in (0, 4, 9):
        page.locator("#rivals button").nth(rival).click()
        expect(page.locator("#why-title")).to_have_text(f"Why 7 and not {rival}?")
        assert (
            number(page, "#votes-for") + number(page, "#votes-against")
            == number(page, "#lead")
            == R[7] - R[rival]
        )


def test_the_unit_that_mattered_most_shows_its_sum_and_weights(page):
    draw(open_reader(page), DRAWINGS[7])
    page.locator("#rivals button").nth(1).click()
    unit, vote = map(int, re.findall(r"\d+", page.inner_text("#voters button")))
    page.click("#voters button")
    expect(page.locator("#unit-sum")).to_contain_text("so it fires")
    weights = np.array(model_document("tuned")["V"])[:, unit].tolist()
    assert page.eval_on_selector_all("#unit-weights data", "all => all.map(item => +item.value)") == weights
    assert vote == weights[7] - weights[1]


def test_a_unit_can_be_pointed_at_or_arrowed_to(page):
    open_reader(page, "/?model=classic").hover("#layer", position={"x": 1, "y": 1})
    expect(page.locator("#firing")).to_have_text(re.compile(r"Unit \d+: sum 0, θ = 2."))
    pointed_at = re.search(r"\d+", page.inner_text("#firing"))[0]
    page.press("#layer", "ArrowDown")
    expect(page.locator("#unit-number")).not_to_have_value(pointed_at)
    page.press("#layer", "ArrowUp")
    expect(page.locator("#unit-number")).to_have_value(pointed_at)
    expect(page.locator("#unit-sum")).to_contain_text("so it rests")


def test_retina_pixels_flip_by_mouse_and_keyboard(page):
    open_panels(open_reader(page))
    page.click("#retina", position={"x": 2, "y": 2})
    page.press("#retina", "ArrowRight")
    page.press("#retina", "ArrowRight")
    page.press("#retina", "Space")
    assert "101" + "0" * 781 in page.input_value("#curl")
    expect(page.locator("#server")).to_contain_text("same scores")
