"""Each feed is a board: a window of one site's newest postings."""

import asyncio
from datetime import timedelta

import httpx
from pydantic import Field, SecretStr, field_validator

from jobmarket.http.client import rebase
from jobmarket.observations import Answer, BoardRules, FeedKind
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.rss.addresses import (
    DEFAULT_FEEDS,
    board_name,
    concealed,
    credit_for,
    parse_address,
    secrets_pattern,
)
from jobmarket.sources.rss.entries import read_feed


class RssSettings(SourceSettings):
    # Secret, since a private feed's address holds its key.
    feeds: list[SecretStr] = Field(default_factory=lambda: list(map(SecretStr, DEFAULT_FEEDS)))
    requests_per_second: float = Field(1, gt=0)

    @field_validator("feeds")
    @classmethod
    def _check_feeds(cls, feeds: list[SecretStr]) -> list[SecretStr]:
        _by_board(feeds)
        return feeds


class Rss(Source[RssSettings]):
    name = "rss"
    title = "RSS"
    settings_type = RssSettings
    starter_settings = (
        "[sources.rss]\n# Any RSS or Atom feeds of jobs\nfeeds = [\n"
        + "".join(f'    "{feed}",\n' for feed in DEFAULT_FEEDS)
        + "]\n"
    )
    poll_every = timedelta(hours=6)

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.WINDOW, shares_ids=True, credit=credit_for(board))

    @classmethod
    def watched_boards(cls, settings: RssSettings) -> list[str]:
        return list(_by_board(settings.feeds))

    @classmethod
    def board_named(cls, name: str) -> str:
        return concealed(name)

    @classmethod
    def read(cls, body: bytes) -> Answer:
        return read_feed(body)

    async def fetch(self, board: str) -> Answer:
        feed = _by_board(self.settings.feeds)[board]
        url = httpx.URL(rebase(str(feed), self.settings.base_url)).copy_with(userinfo=feed.userinfo)
        body = await self.client.get(str(url))
        # Parsing takes long enough to time out the other sources' requests.
        return await asyncio.to_thread(read_feed, body, secrets_pattern(feed))


def _by_board(feeds: list[SecretStr]) -> dict[str, httpx.URL]:
    boards: dict[str, httpx.URL] = {}
    for number, feed in enumerate(feeds, 1):
        url = parse_address(feed.get_secret_value())
        if url is None:
            raise ValueError(f"feed {number} is not a web address, such as https://example.org/jobs.rss")
        if boards.setdefault(board_name(url), url) != url:
            raise ValueError(f"feed {number} is a second spelling of {board_name(url)}. Keep one")
    return boards
