"""The PNG and the GIF, decoded and read back cell by cell."""

from itertools import groupby

from PIL import Image, ImageSequence
from playwright.sync_api import expect

from rockfall import Rules
from rockfall.puzzle.jets import EXAMPLE
from rockfall.simulation.chamber import Chamber
from support.stage import Picture

pytest_plugins = ["support.shared"]


def open_export(show, **place):
    page = show(EXAMPLE, **place)
    page.get_by_role("button", name="Export").press("Enter")
    return page


def save(page, kind, rocks=None):
    if rocks:
        page.get_by_label("Rocks to play").fill(rocks)
    with page.expect_download() as saving:
        page.get_by_role("button", name=f"Save {kind}").press("Enter")
    assert saving.value.suggested_filename.endswith(kind.lower())
    image = Image.open(saving.value.path())
    assert image.format == kind
    return image


def cells_in(page, image):
    """The shape in each filled cell of a picture that has the floor in view."""
    return Picture(page, image=image.convert("RGB")).cells(0)[1]


def true_views(rocks):
    """For each rock, the cells as it appears and after each move, by the plain simulator."""
    chamber, resting, views = Chamber(EXAMPLE, Rules()), {}, []
    for number in range(rocks):
        places = [(2, chamber.height + 3)] + [(move.x, move.y) for move in chamber.moves()]
        cells = Rules().parsed_shapes[number % 5].cells
        views.append([resting | {(x + dx, y + dy): number % 5 for dx, dy in cells} for x, y in places])
        resting = views[-1][-1]
    return views


def distinct(views):
    return [view for view, _ in groupby(views)]


def durations(gif):
    return sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))


def test_the_png_shows_the_moment_in_either_theme_and_no_export_spoils(show):
    views = true_views(6)
    for scheme, rock, move in [("light", 6, None), ("dark", 5, 3)]:
        page = open_export(show, rock=rock, move=move)
        page.emulate_media(color_scheme=scheme)
        png = save(page, "PNG")
        assert cells_in(page, png) == views[rock - 1][move or -1]
        assert png.width == 2 * page.get_by_test_id("chamber").bounding_box()["width"]

    page = open_export(show, rock=2022)
    page.evaluate("words.clear()")
    save(page, "PNG")
    assert {"Rock 2,022, height 3,068", "3,068"} <= set(page.evaluate("[...words]"))

    page.keyboard.press("Escape")
    page.get_by_role("switch", name="No spoilers").check()
    page.get_by_role("button", name="Export").click()
    page.evaluate("words.clear()")
    save(page, "PNG")
    save(page, "GIF", "1")
    with_digits = {text for text in page.evaluate("[...words]") if any(map(str.isdigit, text))}
    assert with_digits == {"Rock 2,022", "Rock 2,023"}


def test_the_gif_plays_each_move_and_each_rock(show):
    views = true_views(5)
    page = open_export(show, rock=2, rate=1)
    gif = save(page, "GIF", "2")
    assert gif.info["loop"] == 0
    # At this speed each move is followed by a pause, which is one long frame.
    pauses = [cells_in(page, frame) for frame in ImageSequence.Iterator(gif) if frame.info["duration"] > 400]
    assert distinct(pauses) == distinct([views[1][-1], *views[2], *views[3]])
    assert durations(gif) // 1000 == len(views[2]) + len(views[3])
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("Saved 2 rocks")

    page.get_by_label("Speed of play").select_option(label="25 rocks/s")
    frames = [cells_in(page, frame) for frame in ImageSequence.Iterator(save(page, "GIF", "3"))]
    assert frames == [moves[-1] for moves in views[1:]]

    page.get_by_role("button", name="Play one cycle").click()
    expect(page.get_by_label("Rocks to play")).to_have_value("35")
    expect(page.get_by_test_id("rock")).to_have_text("2")


def test_a_recording_is_bounded_and_can_be_cancelled(show):
    saved = []
    page = open_export(show, rock=10**12, rate=1)
    page.on("download", lambda download: saved.append(download))
    page.set_viewport_size({"width": 360, "height": 640})
    dialog = page.get_by_role("dialog")
    start = page.get_by_role("button", name="Save GIF")

    for rocks, cause in [("0", "at least one"), ("lots", "not a count")]:
        page.get_by_label("Rocks to play").fill(rocks)
        start.click()
        expect(dialog.get_by_role("alert")).to_contain_text([cause])
        expect(dialog.get_by_role("alert")).to_have_count(1)

    page.get_by_label("Rocks to play").fill("1e50")
    # Pressed from within the page, so that the recording cannot be over first.
    dialog.evaluate("""(dialog) => new MutationObserver((_, watcher) => {
        if (!(dialog.querySelector("progress")?.value > 0.01)) return;
        watcher.disconnect();
        document.activeElement.click();
    }).observe(dialog, {subtree: true, attributes: true})""")
    start.press("Enter")
    expect(dialog.get_by_role("status")).to_contain_text("Cancelled")
    expect(start).to_be_focused()

    assert durations(save(page, "GIF")) == 60_800
    expect(dialog.get_by_role("status")).to_contain_text("The rest did not fit")
    assert len(saved) == 1

    page.get_by_label("Rocks to play").fill("1")
    for kind in ("PNG", "GIF"):
        page.get_by_role("button", name=f"Save {kind}").dblclick()
    expect(dialog.get_by_role("status")).to_contain_text("Saved 1 rock:")
    assert save(page, "PNG")
    assert [each.suggested_filename[-3:] for each in saved] == ["gif", "png", "gif", "png"]
