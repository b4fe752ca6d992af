"""Chapter 3's explorables, opened from a file, against their closed forms."""

import math

import pytest
from scipy.optimize import brentq


def equilibrium(lam):
    return brentq(lambda w: 1 / (1 + math.exp(w)) - lam * w, 0, 20) if lam else math.inf


CLOSED_FORMS = {
    "shortest-exact-fit": lambda lam: {0: 3 / (5 + lam), 1: 6 / (5 + lam), 3: 15 / (5 + lam)},
    "eigenvalue-lift": lambda lam: {0: math.inf, 1: (2 + lam) / lam if lam else math.inf},
    "pseudoinverse-limit": lambda lam: {2: 3 * lam / (math.sqrt(5) * (5 + lam))},
    "separable-descent": lambda lam: {1: equilibrium(lam)},
}
PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def number(text):
    text = text.replace("×10", "e").replace("∞", "inf").translate(PLAIN)
    return math.inf if text == "none" else float(text)


def live_figure(page, site, name):
    page.goto((site / "chapters/underconstrained.html").as_uri())
    figure = page.locator(f"#fig-{name}")
    figure.scroll_into_view_if_needed()
    page.wait_for_selector(f"#fig-{name}[data-state=live]")
    return figure


@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_readouts_equal_the_closed_forms(page, site, name):
    figure = live_figure(page, site, name)
    slider = figure.locator("[name=lam]")
    strengths = set()
    for key in ["Home", "ArrowRight", "PageUp", "PageUp", "PageUp", "End"]:
        slider.press(key)
        lam = number(figure.locator("[data-value=lam]").inner_text())
        strengths.add(lam)
        shown = figure.locator(".rn-readouts dd").all_inner_texts()
        for position, expected in CLOSED_FORMS[name](lam).items():
            assert number(shown[position]) == pytest.approx(expected, rel=1e-3)
    assert len(strengths) == 6


def test_a_tap_moves_a_slider_on_a_phone(new_page, site):
    page = new_page(viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    figure = live_figure(page, site, "shortest-exact-fit")
    figure.locator("[name=lam]").tap()
    assert number(figure.locator("[data-value=lam]").inner_text()) == pytest.approx(5, abs=0.3)


def test_a_download_works_alone(page, site, tmp_path):
    figure = live_figure(page, site, "shortest-exact-fit")
    figure.locator("[name=lam]").press("Home")
    with page.expect_download() as download:
        figure.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "alone.html")
    page.goto((tmp_path / "alone.html").as_uri())
    page.wait_for_selector("figure[data-state=live]")
    assert page.locator("[name=lam]").input_value() == "0"
    page.locator("[name=lam]").press("End")
    assert page.locator("dd").last.inner_text() == "1"


def test_posters_stand_in_when_scripts_are_off(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto((site / "chapters/underconstrained.html").as_uri())
    posters = page.locator("#fig-shortest-exact-fit img:visible")
    assert posters.count() == 2
    assert "exact fits" in posters.first.get_attribute("alt")
