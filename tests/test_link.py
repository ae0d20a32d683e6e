import json
import random
import re
import string

import pytest

from rockfall import InputError, Rules
from rockfall.bridge import Big, sharing
from rockfall.link import MAX_ROW, MAX_SETTING, Link, read_link, write_link
from rockfall.puzzle.jets import EXAMPLE, MAX_JETS
from support.samples import ROOT
from support.sealing import field, sealed

FROZEN = [sample for path in sorted(ROOT.glob("tests/frozen/links-*.json")) for sample in json.loads(path.read_text())]
PUZZLE_SIZED = Link("".join(random.Random(1).choices("<>", k=10_091)), rock=2022)
FRAGMENT = write_link(PUZZLE_SIZED)
ADDRESS = f"https://example.org/rockfall/{FRAGMENT}"


@pytest.mark.parametrize("sample", FROZEN, ids=lambda sample: sample["name"])
def test_frozen_links_open_for_ever(sample):
    expected = Link(**sample["link"] | {"rules": Rules.from_json(sample["link"]["rules"])})
    assert read_link(sample["fragment"]) == expected
    assert write_link(expected) == sample["fragment"]


def test_the_documented_link_is_what_the_docs_say():
    page = (ROOT / "docs/links.md").read_text()
    parts = re.findall(r"^\| `(#?\w+)` \|", page.partition("### An example")[2], re.MULTILINE)
    assert read_link("".join(parts)) == Link(EXAMPLE, rock=10**12, move=3, panel="cycle")


def test_a_puzzle_sized_link_leaves_150_characters_for_the_address():
    furthest = PUZZLE_SIZED._replace(rock=10**100, move=MAX_SETTING, row=MAX_ROW, rows=5000, rate=5000, panel="debug")
    assert len(write_link(furthest)) + 150 < 2000


def test_a_repeated_unit_is_written_once():
    assert len(write_link(Link(EXAMPLE * 25_000))) < 40


def test_the_longest_pattern_comes_back():
    link = Link("".join(random.Random(2).choices("<>", k=MAX_JETS)))
    assert read_link(write_link(link)) == link


@pytest.mark.parametrize(
    "carried",
    [
        f"Look at {ADDRESS}. Odd, no?",
        f"[my tower]({ADDRESS})",
        f"<{ADDRESS}>",
        f"**{ADDRESS}**",
        f"# Notes\r\n\r\n{ADDRESS}\r\n\r\n# More\r\n",
        f"{ADDRESS}?utm_source=chat",
        f"{ADDRESS}%29.",
        "\n> ".join(re.findall(".{1,72}", ADDRESS)),
        "%20".join(re.findall(".{1,72}", ADDRESS)),
        "\u200b".join(re.findall(".{1,72}", ADDRESS)),
    ],
    ids=range(10),
)
def test_a_link_survives_what_carries_it(carried):
    assert read_link(carried) == PUZZLE_SIZED


def test_every_cut_is_told_as_one():
    for end in range(1, len(FRAGMENT)):
        with pytest.raises(InputError, match="cut off"):
            read_link(FRAGMENT[:end])
    with pytest.raises(InputError, match="1,000 characters are missing"):
        read_link(FRAGMENT[:-1000])


def test_a_lesson_link_is_version_2_with_the_step_after_the_panel():
    body = "".join(map(field, [0, 0, 20, 0, 12, 0, 6, 4, 0, 2, 1])) + "1"
    assert write_link(Link("<>", panel="learn", step=4)) == sealed(body, version=2)


def test_other_panels_leave_the_step_out():
    assert write_link(Link(EXAMPLE, panel="cycle", step=4)) == write_link(Link(EXAMPLE, panel="cycle"))


@pytest.mark.parametrize("panel", [None, "learn"])
def test_every_change_of_one_character_is_refused(panel):
    fragment = write_link(Link(EXAMPLE, rock=2022, panel=panel))
    for at in range(len(fragment)):
        for character in string.ascii_letters + string.digits + "-_ ":
            if character != fragment[at]:
                with pytest.raises(InputError):
                    read_link(fragment[:at] + character + fragment[at + 1 :])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://example.org/#part2", "not a Rockfall link"),
        ("#v3" + FRAGMENT[3:], "format v3, which needs a newer Rockfall"),
        ("#v2" + FRAGMENT[3:], "not in the format that it names"),
        (FRAGMENT[:500] + FRAGMENT[500:].lower(), "altered"),
        (FRAGMENT + "x", "altered"),
        (FRAGMENT + " " * 8_000_000, "8 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_link(text)


PLACE = [0, 0, 20, 0, 12, 0, 0]


@pytest.mark.parametrize(
    ("numbers", "jets", "cause"),
    [
        ([*PLACE, 0, 2, 10**60], "1", "past its limit"),
        ([*PLACE, 0, 10**60, 1], "1", "past its limit"),
        ([*PLACE, 0, 1001, 1000], "1", "past its limit"),
        ([*PLACE, 10**60], "", "past its limit"),
        ([*PLACE, 1, 7, 2, 3, 2**64, 1, 1], "1", "past its limit"),
        ([*PLACE, 1, 10**60, 2, 3, 1, 1, 1], "1", "width must be"),
        ([*PLACE, 0, 2, 1], "4", "not as many"),
        ([*PLACE, 0, 300, 1], "1", "not as many"),
        ([*PLACE, 0, 2, 0], "1", "pattern must be"),
        ([10**100 + 1, *PLACE[1:], 0, 1, 1], "1", r"rock must be from 0 to 10\^100"),
        ([0, 0, 10**9, *PLACE[3:], 0, 1, 1], "1", "rows must be"),
        (PLACE, "", "missing"),
    ],
)
def test_a_link_with_a_true_check_is_still_held_to_the_limits(numbers, jets, cause):
    with pytest.raises(InputError, match=cause):
        read_link(sealed("".join(map(field, numbers)) + jets))


@pytest.mark.parametrize(
    "change", [{"jets": "<>\n"}, {"rock": -1}, {"rows": 0}, {"unit": "jet"}, {"panel": "help"}, {"step": 0}]
)
def test_what_could_not_be_read_back_is_not_written(change):
    with pytest.raises(InputError, match="No link can be made"):
        write_link(Link(EXAMPLE)._replace(**change))


def test_the_page_shares_the_jets_and_nothing_else_of_its_text():
    fragment = sharing.write(f"My private note\n{EXAMPLE}\n", {}, 10**100, None, 20, 10**99, 12, "move", None)
    assert fragment == write_link(Link(EXAMPLE, rock=10**100, row=10**99))
    assert sharing.read(fragment).items() >= {"jets": EXAMPLE, "rock": Big(10**100), "row": Big(10**99)}.items()
