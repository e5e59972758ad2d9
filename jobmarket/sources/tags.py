"""Asking for a board with `If-None-Match`, so that one that has not changed is not sent again."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any

import httpx
import msgspec

from jobmarket.observations import Answer, Outcome, Record
from jobmarket.sources.base import Source

# No vendor documents its tags, so a wrong one must not stand for good.
TRUSTED_FOR = timedelta(days=7)
# A cursor that takes the last one's place, since None would leave it standing.
NO_TAG = "null"


class Tagged(msgspec.Struct):
    """A whole answer's tag, kept as the board's cursor."""

    url: str
    tag: str
    read_at: datetime
    unreadable_count: int

    def is_usable(self, url: str) -> bool:
        return self.url == url and abs(datetime.now(UTC) - self.read_at) < TRUSTED_FOR


async def fetch_if_changed(source: Source[Any], board: str, url: str) -> Answer:
    # A `base_url` can hold a password.
    address = str(httpx.URL(url).copy_with(userinfo=b"", fragment=source.kept_for))
    last: Tagged | None = msgspec.json.decode(source.memory.cursor(board) or NO_TAG, type=Tagged | None)
    if last and last.is_usable(address) and (ids := source.memory.listed_with_cursor(board)) is not None:
        reply = await source.client.get_reply(url, {"If-None-Match": last.tag}, [HTTPStatus.NOT_MODIFIED])
        if reply.status == HTTPStatus.NOT_MODIFIED:
            records = [Record(source_id, None) for source_id in ids]
            return Answer(Outcome.OK, records, unreadable_count=last.unreadable_count)
    else:
        reply = await source.client.get_reply(url, {}, ())
    answer, tag = source.read(reply.body), reply.headers.get("ETag", "")
    if answer.outcome is not Outcome.OK or not (tag and tag.isascii()):
        return replace(answer, cursor=NO_TAG if last else None)
    tagged = Tagged(address, tag, datetime.now(UTC), answer.unreadable_count)
    return replace(answer, cursor=msgspec.json.encode(tagged).decode())
