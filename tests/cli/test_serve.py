"""`rockfall serve` and its server."""

import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from queue import Queue
from threading import Thread
from urllib.parse import urlsplit

import pytest

from rockfall.cli import serving
from rockfall.cli.server import SiteServer
from rockfall.errors import RockfallError

SERVE = (sys.executable, "-m", "rockfall", "serve", "--no-open")


def get(url, target, method="GET"):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(method, target)
        response = connection.getresponse()
        return response.status, response.getheader("Content-Type"), response.read()


@contextmanager
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


@pytest.fixture
def server(tmp_path):
    site = tmp_path / "site"
    (site / "assets").mkdir(parents=True)
    for name in ("index.html", "assets/a.wasm", "assets/a.mjs", "assets/a b.js", "../outside.txt"):
        (site / name).write_text(name)
    (site / "link.txt").symlink_to(tmp_path / "outside.txt")
    with SiteServer(site, 0) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("target", "name", "kind"),
    [
        ("/", "index.html", "text/html; charset=utf-8"),
        ("/?from=a-link", "index.html", "text/html; charset=utf-8"),
        ("/assets/a.wasm", "assets/a.wasm", "application/wasm"),
        ("/assets/a.mjs", "assets/a.mjs", "text/javascript; charset=utf-8"),
        ("/assets/a%20b.js", "assets/a b.js", "text/javascript; charset=utf-8"),
    ],
)
def test_files_come_with_their_type(server, target, name, kind):
    assert get(server.url, target) == (200, kind, name.encode())
    assert get(server.url, target, "HEAD") == (200, kind, b"")


@pytest.mark.parametrize(
    "target", ["/../outside.txt", "/%2e%2e/outside.txt", "/assets/..\\..\\outside.txt", "/link.txt", "/assets/", "/%00"]
)
def test_nothing_else_is_served(server, target):
    assert get(server.url, target)[0] == 404


def test_it_listens_on_loopback(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.usefixtures("built")
def test_ctrl_c_stops_it_quietly():
    def hear_interrupts():  # A shell ignores them in a background job.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*SERVE, "--port", "0"], preexec_fn=hear_interrupts, **pipes) as process:
        try:
            assert b"<title>Rockfall" in get(process.stdout.readline().split()[-1], "/")[2]
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "Press Ctrl-C to stop.\n")
    assert process.returncode == 0


@pytest.mark.usefixtures("built")
def test_a_busy_port_that_was_asked_for_is_an_error():
    with busy_port() as port:
        result = subprocess.run([*SERVE, "--port", str(port)], capture_output=True, text=True, check=False)
    assert result.returncode != 0
    assert f"port {port}: it is in use" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.usefixtures("built")
def test_a_busy_default_port_gives_way_and_the_browser_follows(monkeypatch, capsys):
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(SiteServer, "serve_forever", lambda _: None)
    with busy_port() as port:
        monkeypatch.setattr(serving, "DEFAULT_PORT", port)
        serving.serve.main([], standalone_mode=False)
    url = capsys.readouterr().out.split()[-1]
    assert urlsplit(url).port != port
    assert opened.get(timeout=60) == url


def test_an_unbuilt_page_says_how_to_build_it(monkeypatch, tmp_path):
    monkeypatch.setattr(serving, "_PACKAGE", tmp_path / "py/rockfall")
    with pytest.raises(RockfallError, match=r"build\.py"):
        serving.serve.main([], standalone_mode=False)
