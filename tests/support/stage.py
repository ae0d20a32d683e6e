"""Driving the page's chamber, reading its pixels back as cells, and the brute force to hold them to."""

import json
import re
from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageColor
from playwright.sync_api import expect

from rockfall.puzzle.rules import PUZZLE
from rockfall.simulation.chamber import Chamber

TAPE = 36  # pixels above the chamber
WALL = 2  # pixels between the cells and the walls


def brute_force(jets, rocks, rules=PUZZLE):
    """The chamber after that many rocks, and the number of the rock in each filled cell."""
    chamber, owners = Chamber(jets, rules), {}
    for number in range(1, rocks + 1):
        shape, rest = chamber.shape, chamber.drop()
        owners |= {(rest.x + x, rest.y + y): number for x, y in shape.cells}
    return chamber, owners


def shapes_in(owners, rows, rules=PUZZLE, lift=0):
    """The shape in each filled cell of those rows, with the tower raised by `lift`."""
    return {(x, y + lift): (rock - 1) % len(rules.parsed_shapes) for (x, y), rock in owners.items() if y + lift in rows}


def open_with(page, site, jets, rules=PUZZLE):
    """Open the page as if reloaded with this input."""
    stored = json.dumps({"input": jets, "rules": rules.to_json()})
    page.add_init_script(f"if (location.host) sessionStorage['rockfall.puzzle'] ??= {json.dumps(stored)}")
    page.goto(site)


def enter(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(str(text))
    page.keyboard.press("Enter")
    field.blur()


def expect_rock(page, rock):
    expect(page.get_by_test_id("rock")).to_have_attribute("title", f"{rock:,}")


def go_to_rock(page, rock):
    enter(page, "Go to rock", rock)
    expect_rock(page, rock)


def text_form(page):
    return page.get_by_label("The chamber as text", exact=True)


def rows_in_view(page):
    """From the text form, which is open."""
    high, low = re.findall(r"\d+", text_form(page).locator("p").get_attribute("title").replace(",", ""))
    return range(int(low), int(high) + 1)


def _decode(address):
    return Image.open(BytesIO(b64decode(address.partition(",")[2]))).convert("RGB")


def image_of(canvas):
    return _decode(canvas.evaluate("(canvas) => canvas.toDataURL()"))


def colour_of(element, token):
    return ImageColor.getrgb(
        element.evaluate("(element, token) => getComputedStyle(element).getPropertyValue(token)", f"--{token}").strip()
    )


def look_at(canvas, rules):
    """A canvas's image, its place on the page, the pixel ratio, and the colours of the well and of each shape."""
    address, box, ratio, colours = canvas.evaluate(
        """(canvas, tokens) => {
            const style = getComputedStyle(canvas);
            const colours = tokens.map((token) => style.getPropertyValue(`--${token}`).trim());
            return [canvas.toDataURL(), canvas.getBoundingClientRect().toJSON(), devicePixelRatio, colours];
        }""",
        ["well", *(f"shape-{index}" for index in range(len(rules.parsed_shapes)))],
    )
    well, *shapes = map(ImageColor.getrgb, colours)
    return _decode(address), box, ratio, well, shapes


def note_painted_words(page):
    """From the next load on, `words` in the page gathers all text that is painted on any canvas."""
    page.add_init_script("""
        window.words = new Set();
        const {fillText} = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
            words.add(text);
            fillText.call(this, text, ...rest);
        };
    """)


class Picture:
    """The chamber's canvas, or an exported image of it. The walls and the floor are found in its pixels."""

    def __init__(self, page, rules=PUZZLE, image=None):
        self.image, self.box, self.ratio, self.well, self.shapes = look_at(page.get_by_test_id("chamber"), rules)
        if image:
            self.image, self.ratio = image.convert("RGB"), image.width // round(self.box["width"])
        self.columns = rules.width

        wall, top = WALL * self.ratio, (TAPE + 1) * self.ratio
        inside = [x for x in range(self.image.width) if self.image.getpixel((x, top)) == self.well]
        self.left = inside[0] + wall
        self.cell = (inside[-1] + 1 - wall - self.left) / rules.width
        lowest = max(y for y in range(self.image.height) if self.image.getpixel((inside[0], y)) == self.well) + 1
        self.bottom = lowest if self.image.height - lowest < 2 * wall else lowest - wall

    def at(self, x, row):
        """A point in a cell, clear of its outline and of a trail through its middle. `row` is from the bottom."""
        return self.left + (x + 0.72) * self.cell, self.bottom - (row + 0.72) * self.cell

    def on_page(self, x, row):
        across, down = self.at(x, row)
        return self.box["x"] + across / self.ratio, self.box["y"] + down / self.ratio

    def cells(self, low):
        """The rows wholly in view, given the lowest, and the shape in each of their filled cells."""
        count = int((self.bottom - TAPE * self.ratio) / self.cell)
        pixels = {
            (x, low + row): self.image.getpixel(self.at(x, row)) for x in range(self.columns) for row in range(count)
        }
        return range(low, low + count), {
            cell: self.shapes.index(colour) for cell, colour in pixels.items() if colour in self.shapes
        }

    def count(self, colour):
        return sum(count for count, each in self.image.getcolors(1 << 16) if each == colour)
