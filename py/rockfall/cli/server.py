"""A static file server for the built site."""

import os
import sys
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any


class SiteHandler(SimpleHTTPRequestHandler):
    """Answers with the site's files, and with nothing else."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # The system's own table is not to be trusted: on Windows it may call a script text/plain.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css; charset=utf-8",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".mjs": "text/javascript; charset=utf-8",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def __init__(self, request: Any, address: Any, server: SiteServer) -> None:
        super().__init__(request, address, server, directory=str(server.site))

    def translate_path(self, path: str) -> str:
        """Unlike the standard handler, this follows no link out of the site."""
        file = super().translate_path(path)
        return file if "\0" not in file and Path(file).resolve().is_relative_to(Path(self.directory).resolve()) else ""

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        # An asset's name holds its hash.
        lasting = code == HTTPStatus.OK and self.path.startswith("/assets/")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""


class SiteServer(ThreadingTCPServer):
    """Serves the folder `site` on loopback. Port 0 takes any free port."""

    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site: Path, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.site = site
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that hangs up in the middle of a file is no error."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)  # type: ignore[arg-type]
