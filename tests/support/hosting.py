"""A static host for tests and benchmarks: it serves under a sub-path, records requests, and can misbehave."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from threading import Thread

from rockfall.cli.server import SiteHandler, SiteServer
from tools.website import DIST

SUB_PATH = "/some/where/"
# Generous, for a loaded machine. A passing test never waits this long.
PATIENCE_MS = 60_000


class HostHandler(SiteHandler):
    server: Host

    def parse_request(self) -> bool:
        parsed = super().parse_request()
        self.server.requests.append(f"{self.requestline}\n{self.headers}")
        return parsed

    def do_GET(self) -> None:
        self.directory = str(self.server.site)  # A test may change it under an open connection.
        file = Path(self.translate_path(self.path[len(SUB_PATH) - 1 :]))
        file = file / "index.html" if file.is_dir() else file
        if self.path.startswith(SUB_PATH) and file.is_file():
            self.send_file(file, file.read_bytes())
        else:
            self.send_error(404)

    def send_file(self, file: Path, content: bytes) -> None:
        faults = [fault for pattern, fault in list(self.server.faults.items()) if fnmatch(file.name, pattern)]
        (faults[0] if faults else HostHandler.send_whole)(self, file, content)

    def headers_for(self, file: Path, content: bytes) -> dict[str, str]:
        """The page may rely on no special header."""
        return {"Content-Type": self.guess_type(file), "Content-Length": str(len(content))}

    def send_whole(self, file: Path, content: bytes) -> None:
        self.send_headers(self.headers_for(file, content))
        self.wfile.write(content)

    def send_headers(self, headers: dict[str, str]) -> None:
        self.send_response_only(200)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()


def missing(handler: HostHandler, file: Path, content: bytes) -> None:
    handler.send_error(404)


def unreachable(handler: HostHandler, file: Path, content: bytes) -> None:
    handler.close_connection = True


def cut_short(handler: HostHandler, file: Path, content: bytes) -> None:
    handler.send_whole(file, content[: len(content) // 2])


def damaged(handler: HostHandler, file: Path, content: bytes) -> None:
    middle = len(content) // 4
    handler.send_whole(file, content[:middle] + b"\xff" * 64 + content[middle + 64 :])


def mistyped(handler: HostHandler, file: Path, content: bytes) -> None:
    handler.send_whole(file.with_suffix(".unknown"), content)


class Host(SiteServer):
    """`faults` maps a file name pattern to a function (handler, file, content) that answers in the host's place."""

    def __init__(self, site: Path, handler: type[HostHandler]) -> None:
        super().__init__(site, 0, handler)
        self.url += SUB_PATH[1:]
        self.requests: list[str] = []
        self.faults: dict[str, Callable[[HostHandler, Path, bytes], None]] = {}
        # For the benchmarks' handler: the bytes that it has sent, the line's speed, and headers to add.
        self.sent = 0
        self.megabits = 0.0
        self.extra_headers: dict[str, str] = {}


@contextmanager
def hosted(site: Path = DIST, handler: type[HostHandler] = HostHandler) -> Iterator[Host]:
    with Host(site, handler) as host:
        Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
