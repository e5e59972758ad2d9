"""A loopback server for tests, whose answers are a mapping that a test may change at any time."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit


class Request(NamedTuple):
    path: str
    query: dict[str, str]
    headers: Mapping[str, str]
    body: bytes


class Server(ThreadingHTTPServer):
    """Serves `routes`, and 404 for anything else.

    A key is a path, with any query parameters that a request must have; the most specific key wins,
    and "*" takes what is left. A value is a body, `(status, headers, body)`, or a function from a
    Request to either. A body is bytes, text, an iterator of bytes to stream, or else is sent as JSON.
    """

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, routes: Mapping[str, Any] | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes = dict(routes or {})
        self.requests: list[str] = []
        self.posts: list[bytes] = []

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def answer(self, request: Request) -> tuple[int, Mapping[str, str], Any]:
        matches = [
            key
            for key in list(self.routes)
            if urlsplit(key).path == request.path
            and set(parse_qsl(urlsplit(key).query)) <= request.query.items()
        ]
        route = self.routes.get(max(matches, key=len, default="*"), (404, {}, "Not Found"))
        answer = route(request) if callable(route) else route
        return answer if isinstance(answer, tuple) else (200, {}, answer)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # Clients hang up on purpose, when an answer is too long or too slow.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        self._respond(b"")

    def do_POST(self) -> None:
        posted = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.posts.append(posted)
        self._respond(posted)

    def _respond(self, posted: bytes) -> None:
        self.server.requests.append(self.path)
        url = urlsplit(self.path)
        request = Request(url.path, dict(parse_qsl(url.query)), dict(self.headers), posted)
        status, headers, body = self.server.answer(request)
        if isinstance(body, Iterator):
            headers = {"Connection": "close", **headers}
        else:
            if not isinstance(body, bytes):
                body = (body if isinstance(body, str) else json.dumps(body)).encode()
            headers, body = {"Content-Length": str(len(body)), **headers}, [body]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in body:
            self.wfile.write(chunk)

    def log_message(self, *_: object) -> None:
        pass
