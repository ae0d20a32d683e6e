"""`build.py dev`: serve a readable build, and rebuild it and reload the page whenever a source is saved."""

import sys
import time
import webbrowser
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import click
from watchfiles import watch

from rockfall.cli.server import SiteHandler, SiteServer
from tools.environment import CACHE, ROOT, run
from tools.website import build_python

_open_pages: list[SimpleQueue[None]] = []


class DevHandler(SiteHandler):
    """Also answers /rebuilt, for which the page waits, but only once there is a new build."""

    def do_GET(self) -> None:
        if self.path != "/rebuilt":
            return super().do_GET()
        _open_pages.append(page := SimpleQueue[None]())
        page.get()
        self.send_response(204)
        return self.end_headers()


def rebuild(*, page_only: bool = False) -> None:
    """Build, and reload the open pages. A step that fails has said why, and leaves the last build in place."""
    began = time.perf_counter()
    try:
        if not page_only:
            build_python(quickly=True)
        run("node", "tools/bundle.mjs", "--dev")
    except (SystemExit, SyntaxError) as error:
        print(f"Not built: {error}." if isinstance(error, SyntaxError) else "Not built.", file=sys.stderr)
        return
    print(f"Built in {time.perf_counter() - began:.1f} s.", file=sys.stderr)
    while _open_pages:
        _open_pages.pop().put(None)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8117, help="0 takes any free port.")
@click.option("--open/--no-open", "browse", default=True, help="Open the page in a browser.")
def main(port: int, browse: bool) -> None:
    """Serve the page, and rebuild and reload it on every save."""
    rebuild()
    try:
        server = SiteServer(CACHE / "dev", port, DevHandler)
    except OSError as error:
        sys.exit(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.")
    Thread(target=server.serve_forever, daemon=True).start()
    print(f"Rockfall is at {server.url}", flush=True)
    if browse:
        Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    for changes in watch(ROOT / "py", ROOT / "web", step=20, raise_interrupt=False):
        rebuild(page_only=all(Path(path).is_relative_to(ROOT / "web") for _, path in changes))


if __name__ == "__main__":
    main(prog_name="python3 build.py dev")
