"""Giving things to the Debug panel, and running code in it."""

from playwright.sync_api import expect

from support.stage import open_with
from support.visitor import button, open_tab, paste


def open_debug(page, site, jets, view=None):
    open_with(page, site, jets)
    open_tab(page, "Debug")
    if view:
        button(page, view).click()


def drop_on_editor(page, files):
    editor(page).evaluate(
        """(editor, files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
          const options = { dataTransfer, bubbles: true, cancelable: true, composed: true };
          editor.dispatchEvent(new DragEvent("drop", options));
        }""",
        files,
    )


def editor(page):
    return page.get_by_test_id("editor").get_by_role("textbox")


def report(page):
    return page.get_by_role("region", name="What the run found")


def write(page, code):
    """Put this in the editor, in place of the open file's text."""
    editor(page).press("ControlOrMeta+a")
    paste(page, code)


def finished(page, phase="done"):
    expect(report(page)).to_have_attribute("data-phase", phase)
    return report(page)


def run(page, code=None, phase="done"):
    if code is not None:
        write(page, code)
    button(page, "Run").click()
    return finished(page, phase)


def printed(page):
    return report(page).get_by_role("region", name="Output", include_hidden=True).text_content()
