"""Giving the page an input, and the answers that come of it."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import pattern, rule_set
from rockfall import Rules, solve
from rockfall.checker import verify
from rockfall.puzzle.jets import EXAMPLE
from support.samples import BOTTOMLESS, UNPROVED_SEED, case
from support.stage import brute_force, go_to_rock, open_with
from support.visitor import SMALL_BUDGET, button, drop, jets_box, paste

FIRST, SECOND = case("puzzle-size-1"), case("puzzle-size-2")


def expect_parts(page, sample):
    for part, rocks in [("part1", 2022), ("part2", 10**12)]:
        expect(page.get_by_test_id(part)).to_have_text(str(sample["heights"][str(rocks)]) if sample else "")


def pick(page, content, name="input.txt"):
    page.get_by_test_id("file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


@pytest.mark.browser_context_args(permissions=["clipboard-read", "clipboard-write"])
def test_pasting_copying_and_reloading(page, site):
    page.goto(site)
    expect(page.get_by_test_id("cycle")).to_have_text("From rock 16 on, every 35 rocks add 53 rows.")
    paste(page, SECOND["jets"] + "\n")
    expect_parts(page, SECOND)
    expect(page.get_by_test_id("jets-read")).to_contain_text("10,091 jets")
    button(page, "Copy part 2").click()
    expect(page.get_by_text("Copied.")).to_be_attached()
    assert page.evaluate("navigator.clipboard.readText()") == str(SECOND["heights"][str(10**12)])

    paste(page, "<")
    expect_parts(page, case("all-left"))
    page.reload()
    expect(jets_box(page)).to_have_value("<")
    expect_parts(page, case("all-left"))


def test_typing_examples_and_errors(page, site):
    page.goto(site)
    jets_box(page).click()
    page.keyboard.type("<>")
    expect_parts(page, case("alternating"))
    page.keyboard.type("x<")
    expect(page.get_by_role("alert")).to_contain_text("Line 1, column 3: 'x' is not a jet")
    expect(jets_box(page)).to_have_value("<>x<")
    expect_parts(page, None)
    expect(page.get_by_test_id("height")).to_have_text("")
    jets_box(page).fill("Day 17\n" + "<>" * 3000 + "?" + "<>" * 2000)
    expect(page.get_by_role("alert")).to_contain_text("Line 2, column 6001")
    button(page, "Show me").click()
    page.keyboard.press("Delete")
    expect(page.get_by_test_id("jets-read")).to_contain_text("10,000 jets")

    jets_box(page).fill(f"Day 17\n{EXAMPLE}{EXAMPLE}\n")
    expect(page.get_by_test_id("jets-read")).to_contain_text("80 jets, repeating every 40. Skipped line 1")
    expect_parts(page, case("example"))
    page.get_by_label("Examples").select_option("A deep well")
    expect_parts(page, case("deep-well"))
    page.reload()
    button(page, "Back to your last input").click()
    expect(jets_box(page)).to_have_value(f"Day 17\n{EXAMPLE}{EXAMPLE}\n")
    expect_parts(page, case("example"))

    still_shown = jets_box(page).evaluate(
        """async (box) => {
          box.value = "<<>";
          box.dispatchEvent(new InputEvent("input", { bubbles: true }));
          await null;
          return document.querySelector("[data-testid=part2]").textContent;
        }"""
    )
    assert still_shown == ""


def test_files(page, site):
    page.goto(site)
    pick(page, (FIRST["jets"] + "\r\n").encode("utf-16"))
    expect_parts(page, FIRST)
    drop(page, "<>\n")
    expect_parts(page, case("alternating"))

    page.evaluate("() => { File.prototype.arrayBuffer = () => reportError(new Error('The file was read.')); }")
    pick(page, b"<" * 8_000_001, "<b>big</b>.txt")
    expect(page.get_by_role("alert")).to_contain_text("“<b>big</b>.txt” is larger than 8 MB")
    expect(jets_box(page)).to_have_value("<>\n")
    expect_parts(page, None)
    button(page, "Go on with the text above").click()
    expect_parts(page, case("alternating"))


def test_a_million_jets_are_solved_but_only_previewed(page, site):
    page.goto(site)
    jets_box(page).fill(EXAMPLE * 25_000)
    expect(page.get_by_test_id("jets-read")).to_contain_text("1,000,000 jets")
    expect_parts(page, case("example"))
    preview = jets_box(page).input_value()
    assert len(preview) < 3000
    page.keyboard.press("End")
    page.keyboard.type("<")
    expect(jets_box(page)).to_have_value(preview)
    pick(page, b"<" * 1_000_001)
    expect(page.get_by_role("alert")).to_contain_text("the limit is 1,000,000")
    jets_box(page).fill("<>")
    expect_parts(page, case("alternating"))


@pytest.mark.browser_context_args(has_touch=True)
def test_any_count_and_its_sum(page, site):
    page.goto(site)
    rock, terms = page.get_by_test_id("rock"), page.get_by_test_id("sum")
    button(page, "Sum for part 1").click()
    expect(terms.locator(".number")).to_have_text(["25", "57 × 53", "22", "3,068"])
    for term, end, height in [
        ("Lead-in", "15", "25"),
        ("Whole cycles", "2,010", "3,046"),
        ("Remainder", "2,022", "3,068"),
    ]:
        terms.get_by_role("button", name=term).click()
        expect(rock).to_have_text(end)
        expect(page.get_by_test_id("height")).to_have_text(height)

    count, other = page.get_by_label("Any other number of rocks"), page.get_by_test_id("other")
    count.fill("10^100")
    cycles = (10**100 - 100) // 35
    expect(other).to_have_text(str(brute_force(EXAMPLE, 10**100 - 35 * cycles)[0].height + 53 * cycles))
    count.fill("10")
    expect(other).to_have_text("17")
    expect(terms).to_contain_text("No cycle is needed")
    button(page, "Sum for part 1").tap()
    page.keyboard.press("1")
    expect(rock).to_have_text("2,022")
    expect(terms).to_contain_text("3,068")
    jets_box(page).fill("<")
    expect(other).to_have_text(str(brute_force("<", 10)[0].height))
    count.fill("10.5")
    count.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not a count")
    expect(other).to_have_count(0)
    count.press("Escape")
    expect(count).to_have_value("")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_certificate_and_other_rules(page, site):
    rules = Rules(width=9, gap=1)
    open_with(page, site, BOTTOMLESS, rules)
    expect(page.get_by_test_id("other-rules")).to_contain_text("not the puzzle's rules: 9 wide, a gap of 1")
    expect(page.get_by_test_id("part1")).to_have_text(str(brute_force(BOTTOMLESS, 2022, rules)[0].height))
    button(page, "Back to the puzzle").click()
    expect(page.get_by_test_id("other-rules")).to_have_count(0)
    with page.expect_download() as download:
        button(page, "Download the certificate").click()
    assert verify(download.value.path().read_text()).cycle == solve(BOTTOMLESS).cycle


def test_no_proof_is_said_and_the_search_can_go_on(page, site):
    jets = pattern(1, 25_000)
    page.add_init_script(SMALL_BUDGET)
    open_with(page, site, jets)
    verdict = page.get_by_test_id("cycle")
    expect(verdict).to_contain_text("No proof found.")
    expect(page.get_by_test_id("part1")).to_have_text(str(brute_force(jets, 2022)[0].height))
    expect(page.get_by_test_id("part2")).to_have_text("")
    last = int(re.search(r"rock ([\d,]+)", verdict.inner_text())[1].replace(",", ""))
    page.keyboard.press("2")
    expect(page.get_by_test_id("narration")).to_contain_text("No later rock can be shown")
    expect(page.get_by_test_id("height")).to_have_text(f"{brute_force(jets, last)[0].height:,}")

    while "No proof" in (words := verdict.text_content()):
        button(page, "Search longer").click()
        expect(verdict).not_to_have_text(words)
    expect(page.get_by_test_id("part2")).to_have_text(str(solve(jets).height(10**12)))


def test_stopping_a_longer_search_brings_back_the_finished_one(page, site):
    jets, rules = rule_set(UNPROVED_SEED)
    page.add_init_script(SMALL_BUDGET)
    open_with(page, site, jets, rules)
    verdict = page.get_by_test_id("cycle")
    expect(verdict).to_contain_text("No proof found.")
    words = verdict.text_content()
    verdict.evaluate(
        """async ({ parentElement }) => {
          parentElement.querySelector(":scope > button").click();
          await null;
          parentElement.querySelector(".searching button").click();
        }"""
    )
    page.get_by_label("Any other number of rocks").fill("100")
    expect(page.get_by_test_id("other")).to_have_text(str(brute_force(jets, 100, rules)[0].height))
    expect(verdict).to_have_text(words)


def test_a_long_search_shows_its_first_rocks_and_can_be_stopped_or_replaced(page, site):
    jets, rules = rule_set(UNPROVED_SEED)
    open_with(page, site, jets, rules)
    searching = page.get_by_role("progressbar", name=re.compile("rocks dropped"))
    expect(page.get_by_test_id("part1")).to_have_text(str(brute_force(jets, 2022, rules)[0].height))
    expect(searching).to_be_visible()
    button(page, "Stop").click()
    expect(page.get_by_text("Stopped after")).to_be_visible()
    expect(page.get_by_test_id("part2")).to_have_text("")
    go_to_rock(page, 500)
    expect(page.get_by_test_id("height")).to_have_text(str(brute_force(jets, 500, rules)[0].height))
    page.get_by_role("tab", name="Table").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("the search, which was stopped")

    button(page, "Start again").click()
    expect(searching).to_be_visible()
    button(page, "Back to the puzzle").click()
    expect(page.get_by_test_id("part1")).to_have_text(str(brute_force(jets, 2022)[0].height))


def test_no_spoilers(page, site):
    page.add_init_script(
        """window.painted = [];
        const { fillText } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
          painted.push(text);
          fillText.call(this, text, ...place);
        };"""
    )
    page.goto(site)
    page.get_by_role("switch", name="No spoilers").check()
    page.reload()
    expect(page.get_by_role("switch", name="No spoilers")).to_be_checked()
    page.keyboard.press("t")
    page.get_by_label("Any other number of rocks").fill("2022")
    for rock in (2022, 2023, 10**12):
        go_to_rock(page, rock)
        expect(page.get_by_test_id("height")).to_have_text("hidden")
        everything = page.content() + " ".join(page.evaluate("painted"))
        assert not re.search(r"\b3,?0[5-8]\d\b|1,?514,?285|28,?571", everything)
    go_to_rock(page, 1000)
    expect(page.get_by_test_id("height")).to_have_text("1,520")
    assert "1,520" in page.evaluate("painted")
    page.get_by_role("switch", name="No spoilers").uncheck()
    expect_parts(page, case("example"))
