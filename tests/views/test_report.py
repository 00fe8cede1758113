"""The report, in a real browser."""

import base64
import io
import json
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from forests import model_file
from PIL import Image
from playwright.sync_api import sync_playwright
from views.test_reading import AWKWARD, scenes_model

import rrl
from rrl.api.inspecting import session
from rrl.domains import read_state
from rrl.views.web.states import state_look

QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        flags = [*QUIET.split(), "--no-first-run", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a file. Afterwards the console must be empty, and nothing else may have been asked."""
    page, noise, opened = browser.new_page(), [], []
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", lambda error: noise.append(str(error)))
    page.on("request", lambda request: noise.append(request.url))

    def open_file(path):
        opened.append(path.as_uri())
        page.goto(opened[-1])
        return page

    yield open_file
    asked = {entry.partition("#")[0] for entry in noise if not entry.startswith("data:")}
    assert asked - {"about:blank"} == {*opened}
    page.close()


@pytest.mark.slow
def test_the_replay_the_search_and_the_trees_work(visit, tmp_path):
    page = visit(rrl.report("tetris-40", tmp_path / "r.html", steps=12, seed=3))
    page.locator(".slider").fill("8")
    page.locator(".forward").click()
    talk = session("tetris-40", seed=3)
    talk.query("forall(between(1, 9, _), step)")
    values = sorted(talk.choices(), key=lambda choice: -choice[1])
    assert page.locator(".choices button").count() == len(values)
    page.locator(".choices button").nth(3).click()
    (_, best), (action, value) = values[0], values[3]
    assert page.locator(".sum h4").last.inner_text() == f"{action} is worth {value:.4f}"
    for part, total in zip(page.locator(".sum").all(), (value - best, value), strict=True):
        numbers = part.locator("td:first-child").all_inner_texts()
        assert sum(map(float, numbers)) == pytest.approx(total)
    assert talk.explain(action).reasons[0].sentence in page.locator(".sum").last.inner_text()
    assert page.locator(".board .placed").count() == 4
    assert page.locator(".board .full").count() == len(talk.query("filled(_, _)"))

    page.locator(".search").fill("ROW_TRANSITIONS")
    shown = page.locator(".rules tbody tr:visible .id").all_inner_texts()
    about = talk.query("effect(Id, _, _), about(Id, row_transitions)")
    assert shown and shown == [str(found["Id"]) for found in about]
    page.locator(".collapse").click()
    assert page.locator(".leaf:visible").count() == 0
    page.locator(".expand").click()
    assert page.locator(".leaf:visible").count() == page.locator(".leaf").count() > 0


def test_names_stay_text_and_curves_have_bands(visit, write, tmp_path, caplog):
    name = "_<b>&$x$.pl"
    path = write(name, model_file(f"value(1, true, 1) :- \\+ shape({AWKWARD})."))
    checks = [
        {"event": "score", "samples": n, "seconds": n, "score": n, "stderr": 1} for n in (2, 9)
    ]
    write(name.replace(".pl", ".jsonl"), "\n".join(map(json.dumps, checks)) + '\n{"event": "sc')
    page = visit(rrl.report([path, scenes_model(0)[0]], tmp_path / "r.html", steps=3))
    assert ".jsonl:3 is not an entry" in caplog.text
    first, second = page.locator(".model").all()
    assert first.locator("h2").inner_text() == str(path)
    assert AWKWARD in first.locator(".rules pre").inner_text()
    assert AWKWARD in first.locator(".rrl-trees").inner_text()
    assert '"</script>' in first.locator(".reasons").inner_text()
    assert page.locator("b:not(.note > b)").count() == 0
    assert "size(a, " in second.locator(".picture").inner_text()
    picture = page.locator(".curves").first
    assert picture.evaluate("image => image.naturalWidth") > 0
    svg = base64.b64decode(picture.get_attribute("src").partition(",")[2])
    groups = [group.get("id", "") for group in ElementTree.fromstring(svg).iter()]
    assert sum("PolyCollection" in group for group in groups) == 1


def test_a_report_replaces_only_a_report(command, write):
    notes = write("notes.html", "<p>mine</p>")
    result = command("report", "bcts", "--out", notes)
    assert (result.returncode, notes.read_text()) == (2, "<p>mine</p>")
    page = rrl.report("random", notes.with_name("r.html"), steps=2)
    assert "dellacherie" in rrl.report("dellacherie", page, steps=0).read_text()


LAMPS = """
param(max_steps, 6).
fluent(lit/1).  fluent(goal_lit/1).  fluent(hand/1).  fluent(burnt/0).
start([goal_lit(a), goal_lit(b), hand(none)]).
action(light(X)) :- member(X, [a, b, c]).
step(light(X), [lit(X), hand(X)|Burnt], [hand(_)], -1) :- ( X = c -> Burnt = [burnt] ; Burnt = [] ).
done :- lit(a), lit(b).
lost :- burnt.
"""
SOLVES = "value(7, light(X), 1) :- goal_lit(X), \\+ lit(X).\nvalue(17, light(X), -2) :- lit(X)."


@pytest.fixture
def lamps(visit, write, tmp_path):
    def page(rules, **arguments):
        model = write("m.pl", f"rrl_format(2).\nrrl_domain(lamps, []).\n{rules}\nrrl_end.")
        world = write("lamps.pl", LAMPS)
        return visit(rrl.report(model, tmp_path / "r.html", domain=world, **arguments))

    return page


@pytest.mark.parametrize(
    ("rules", "steps", "ending", "total"),
    [
        (SOLVES, 100, "Solved in 2 steps.", -2),
        ("value(1, light(c), 1).", 100, "Lost after 1 step.", -1),
        ("value(1, light(a), 1).", 100, "by the world's limit. It is in the same state as at step 2.", -6),
        (SOLVES, 1, "by the end of the replay; --steps shows more.", -1),
    ],
)  # fmt: skip
def test_a_replay_ends_with_the_last_state_and_how_it_went(lamps, rules, steps, ending, total):
    page = lamps(rules, steps=steps)
    page.locator(".slider").press("End")
    assert page.locator(".ending").inner_text().endswith(ending)
    assert page.locator(".position").inner_text() == f"The end · reward {total} in all"
    assert "lit(" in page.locator(".picture").inner_text()


def test_bindings_ties_changes_and_goals_are_shown_and_arrow_keys_move(lamps):
    page = lamps(SOLVES)
    assert "A tie with light(b)" in page.locator(".sum h4").first.inner_text()
    assert page.locator(".sum").last.locator(".bindings").inner_text().endswith("=a")
    page.locator(".choices button").first.click()
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert "light(c)" in page.locator('[aria-pressed="true"]').inner_text()
    assert page.locator(".sum h4").first.inner_text() == "-1.0000 against the best, light(a)"
    page.keyboard.press("ArrowRight")
    assert page.locator(".picture ins").inner_text().split() == ["hand(a)", "lit(a)"]
    assert page.locator(".picture del").inner_text().split() == ["hand(none)"]
    assert page.locator(".goals div").all_inner_texts() == ["✓ lit(a)", "✗ lit(b)"]


def test_a_rules_number_links_to_it_and_back_restores_the_controls(lamps):
    page = lamps(SOLVES)
    page.locator(".forward").click()
    page.locator(".choices button").last.click()
    page.locator(".search").fill("7")
    assert page.locator(".rules tbody tr:visible .id").all_inner_texts() == ["7"]
    for place in (".rrl-trees a:has-text('17')", ".reasons a:has-text('Rule 17')"):
        page.locator(place).first.click()
        assert page.locator("tr:target:visible .id").inner_text() == "17"
        page.go_back()
        page.wait_for_selector(".rules tbody tr[hidden]", state="attached")
    page.goto("about:blank")
    page.go_back()
    assert page.locator(".search").input_value() == "7"
    assert page.locator(".rules tbody tr:visible .id").all_inner_texts() == ["7"]
    assert page.locator(".slider").input_value() == "1"
    assert page.locator(".position").inner_text().startswith("Step 2 of 2")


def test_a_link_that_is_followed_again_shows_its_rule_again(lamps):
    page = lamps(SOLVES)
    for _ in range(2):
        page.locator(".search").fill("7")
        page.locator(".rrl-trees a:has-text('17')").first.click()
        page.wait_for_selector("tr:target", state="visible", timeout=5000)
    assert page.locator(".search").input_value() == ""


def test_a_moved_block_is_named_and_the_towers_that_shift_are_not_marked():
    blocks = rrl.make_domain("blocks")
    before, after = (
        read_state(blocks, f"on(a, floor). on(b, a). on(c, {place}).\n")[1]
        for place in ("b", "floor")
    )
    marked = [span for span in state_look(blocks, after, before)["picture"] if span[1]]
    assert marked == [("on(c, floor)\n", "new"), ("on(c, b)\n", "gone")]


def test_effects_are_measured_from_the_state_that_was_given(lamps):
    """From there, one action in three is lit, and the first step ends the episode."""
    page = lamps(SOLVES, state="goal_lit(a). goal_lit(b). lit(a).\n")
    assert page.locator("#model-1-rule-17 td").nth(2).inner_text() == "33.3%"


def test_one_check_is_no_curve(visit, write, tmp_path):
    path = write("m.pl", model_file("value(1, true, 1)."))
    write(
        "m.jsonl",
        json.dumps({"event": "score", "samples": 2, "seconds": 1, "score": 12.5, "stderr": 1}),
    )
    page = visit(rrl.report(path, tmp_path / "r.html", steps=1))
    assert page.locator(".curves").count() == 0 and "scored 12.5" in page.inner_text("body")


def test_a_phone_shows_everything_and_dark_mode_covers_the_charts(visit, tmp_path):
    size = {"width": 16, "height": 5}
    rrl.train(
        "tetris",
        tmp_path / "m.pl",
        settings=size,
        episodes=8,
        options={"check_every": 4, "check_episodes": 5},
    )
    page = visit(rrl.report(tmp_path / "m.pl", tmp_path / "r.html", steps=3))
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator(".expand").click()
    overflowing = """[...document.querySelectorAll("html, body *")]
        .filter((e) => e.getBoundingClientRect().right > 390.5 || e.scrollWidth > e.clientWidth + 1 && e.clientWidth)
        .map((e) => e.tagName + "." + e.className)"""
    assert page.evaluate(overflowing) == []
    chart = page.locator(".curves").first
    assert chart.evaluate("image => image.width / image.naturalWidth") > 0.75
    for scheme, is_light in (("light", True), ("dark", False)):
        page.emulate_media(color_scheme=scheme)
        assert (
            np.median(Image.open(io.BytesIO(chart.screenshot())).convert("L")) > 128
        ) == is_light
