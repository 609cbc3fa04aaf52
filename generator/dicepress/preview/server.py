"""The preview's web server, which answers only this machine, and only by its own name."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any
from zlib import crc32

from dicepress.errors import InputError
from dicepress.preview.pictures import Renderer
from dicepress.preview.routes import Reply, Routes
from dicepress.preview.status import Status

LOOPBACK = "127.0.0.1"
_PORTS = range(20_000, 30_000)  # below those that systems hand out, and none that browsers refuse
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Allow": "GET, HEAD",
}


@contextmanager
def serving(status: Status, port: int | None = None) -> Iterator[str]:
    """Gives the address."""
    with closing(Renderer()) as renderer, status.noting_messages():
        routes = Routes(status, renderer)
        with _listening(routes, status.out, port) as server:
            Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            try:
                yield server.address
            finally:
                server.stopping = True
                server.shutdown()


def _listening(routes: Routes, out: Path, port: int | None) -> "_Server":
    if port is None:
        # Each output folder has its usual port, so that an open tab finds its own project again.
        usual = _PORTS[crc32(os.fsencode(out)) % len(_PORTS)]
        for each in range(usual, usual + 10):
            with suppress(OSError):
                return _Server(each, routes)
    try:
        return _Server(port or 0, routes)
    except OSError as error:
        if port is None:
            raise InputError(f"cannot open a port ({error.strerror}).", "--preview") from None
        taken = error.errno == errno.EADDRINUSE
        cause = "is in use" if taken else f"cannot be opened ({error.strerror})"
        problem = f"port {port} {cause}. Choose another, or leave --port out to get a free one."
        raise InputError(problem, "--port") from None


class _Server(ThreadingTCPServer):
    """http.server's own would look up this machine's name, which can take seconds."""

    daemon_threads = True
    request_queue_size = 128
    allow_reuse_address = os.name != "nt"  # on Windows, this would share a port that is in use

    def __init__(self, port: int, routes: Routes) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        port = self.server_address[1]
        self.routes, self.address, self.stopping = routes, f"http://{LOOPBACK}:{port}/", False
        endings = (f":{port}", "") if port == 80 else (f":{port}",)
        self.hosts = {name + ending for name in (LOOPBACK, "localhost") for ending in endings}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not (self.stopping or isinstance(sys.exception(), ConnectionError)):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    """One request a connection. None is held open, since all of a browser's tabs share six."""

    server: _Server
    timeout = 30  # seconds
    default_request_version = "HTTP/1.0"  # so that even a garbled request is sent headers

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # A hostile site can point its own name at this address, but its name is then the Host.
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or str(hosts[0]).strip().lower() not in self.server.hosts:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.command not in ("GET", "HEAD"):
            self.send_error(HTTPStatus.METHOD_NOT_ALLOWED)
        else:
            return True
        return False

    def do_GET(self) -> None:
        if reply := self.server.routes.reply(self.path):
            self._send(HTTPStatus.OK, reply)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """It repeats nothing from the request."""
        text = f"{HTTPStatus(code).phrase}. The preview is at {self.server.address}\n"
        self._send(code, Reply(text.encode(), "text/plain; charset=utf-8"))

    def _send(self, code: int, reply: Reply) -> None:
        self.send_response_only(code)
        own = {"Content-Type": reply.kind, "Content-Length": str(len(reply.body))}
        own |= {"Cache-Control": reply.caching, "Date": self.date_time_string()}
        for name, value in (own | _HEADERS).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(reply.body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the build's messages."""
