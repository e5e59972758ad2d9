"""A web address as people paste it."""

import re
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, unquote, urlsplit

_OTHER_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?![0-9])", re.IGNORECASE)


class Pasted(NamedTuple):
    # With a scheme, and without a fragment.
    url: str
    host: str
    segments: list[str]
    # By names in lower case.
    query: dict[str, str]

    @classmethod
    def read(cls, text: str) -> Self | None:
        """None for what is no http or https address."""
        text = text.strip().strip("<>\"'")
        if not re.match(r"https?://", text, re.IGNORECASE):
            if _OTHER_SCHEME.match(text):
                return None
            text = "https://" + text.removeprefix("//")
        try:
            parts = urlsplit(text)
            host, port = (parts.hostname or "").rstrip("."), parts.port
        except ValueError:
            return None
        if not re.fullmatch(r"[\w.:-]+", host) or not ("." in host or port) or parts.username:
            return None
        segments = [unquote(segment) for segment in parts.path.split("/") if segment]
        query = {name.lower(): value for name, value in parse_qsl(parts.query)}
        return cls(parts._replace(fragment="").geturl(), host, segments, query)

    def is_under(self, domain: str) -> bool:
        return f".{self.host}".endswith(f".{domain}")

    def segment_after(self, *prefix: str) -> str | None:
        """In lower case: the segment that follows `prefix`, if the path starts with that."""
        segments = [segment.lower() for segment in self.segments]
        is_there = len(segments) > len(prefix) and tuple(segments[: len(prefix)]) == prefix
        return segments[len(prefix)] if is_there else None
