"""A simulated market served on loopback, a day at a time."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.ingest.demo import simulated_settings
from jobmarket.simulation import Market
from jobmarket.sources.catalog import entries

PATHS = {"greenhouse": "/v1/boards/{}/jobs", "lever": "/v0/postings/{}", "ashby": "/posting-api/job-board/{}"}


@dataclass
class Stage:
    market: Market
    folder: Path
    url: str = ""
    day: int = 0
    # Paths that answer as others do.
    aliases: dict[str, str] = field(default_factory=dict)

    def prepare(self, day: int) -> None:
        """Write the boards' answers to disk, so that serving them takes nothing from what is timed."""
        self.day = day
        for source, board, _, body in self.market.answers(day):
            if source in PATHS:
                self.folder.mkdir(parents=True, exist_ok=True)
                self.file_for(PATHS[source].format(board)).write_bytes(body)

    def file_for(self, path: str) -> Path:
        return self.folder / path.replace("/", "_")

    @property
    def board_urls(self) -> list[str]:
        boards = self.market.boards
        return [self.url + PATHS[source].format(board) for source in boards for board in boards[source]]

    def join_catalog(self) -> None:
        """Each board also answers under a name from the catalog. Those between them are dead."""
        for source, boards in self.market.boards.items():
            for board, entry in zip(boards, entries(source)[::3], strict=False):
                self.aliases[PATHS[source].format(entry.text)] = PATHS[source].format(board)

    def point(self, home: Home) -> None:
        text = re.sub(r"(\[sources\.\w+\])", rf'\1\nbase_url = "{self.url}"', simulated_settings(self.market))
        text = text.replace("hackernews]", f'hackernews]\nsearch_url = "{self.url}"')
        text += "\n[catalog]\nminutes = 0.03\n" if self.aliases else ""
        write_whole(home.settings_file, text.encode())


def record(market: Market, day: int, folder: Path) -> None:
    """Save a day's answers as `jobmarket import` takes them."""
    for source, board, _, body in market.answers(day):
        (folder / source / board).mkdir(parents=True, exist_ok=True)
        (folder / source / board / f"{market.observed_at(day):%Y-%m-%dT%H%M%S}Z.json").write_bytes(body)


@contextmanager
def staged(market: Market, folder: Path) -> Iterator[Stage]:
    stage = Stage(market, folder)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            # Clients are killed on purpose.
            with suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            path, _, query = self.path.partition("?")
            path = stage.aliases.get(path, path)
            if (prepared := stage.file_for(path)).exists():
                self.begin(200, prepared.stat().st_size)
                with prepared.open("rb") as file:
                    self.connection.sendfile(file)
            else:
                status, body = market.respond(stage.day, path, dict(parse_qsl(query)))
                self.begin(status, len(body))
                self.wfile.write(body)

        def begin(self, status: int, size: int) -> None:
            self.send_response(status)
            self.send_header("Content-Length", str(size))
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stage.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield stage
        finally:
            server.shutdown()
