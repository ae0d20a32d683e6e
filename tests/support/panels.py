"""Opening the page's panels, and reading their canvases and tables back."""

from rockfall.puzzle.rules import PUZZLE
from support.stage import colour_of, image_of, open_with


def open_panel(page, site, name, jets, rules=PUZZLE):
    open_with(page, site, jets, rules)
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel")


def shapes_drawn(canvas, low, rules=PUZZLE, gutter=0):
    """The rows on a canvas of square cells, given the lowest, and the shape in each filled cell."""
    image, colours = (
        image_of(canvas),
        [colour_of(canvas, f"shape-{index}") for index in range(len(rules.parsed_shapes))],
    )
    cell = (image.width - gutter) // rules.width
    rows = range(low, low + image.height // cell)
    pixels = {
        (x, y): image.getpixel((gutter + x * cell + cell // 2, (rows[-1] - y) * cell + cell // 2))
        for x in range(rules.width)
        for y in rows
    }
    return rows, {place: colours.index(colour) for place, colour in pixels.items() if colour in colours}


def column(table, number):
    """The cells of a table's column, counted from 1."""
    return table.locator(f"tbody tr > :nth-child({number}):not([colspan])")
