"""Which sources could follow an address."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from jobmarket.errors import UsageError
from jobmarket.sources import BOARD_SOURCES, SOURCES
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.rss.addresses import site_of

# The sources that take any address, in the order they are tried, each with its list.
ANY_ADDRESS = {"rss": "feeds", "pages": "urls"}
_TRACKING = re.compile(r"(utm_\w+|gh_src|fbclid|gclid|trk)(=|$)", re.IGNORECASE)


class Candidate(NamedTuple):
    source: str
    setting: str
    entry: str

    @property
    def shown(self) -> str:
        """A feed's path and query can be its key."""
        return f"the feed of {site_of(self.entry)}" if self.source == "rss" else f'"{self.entry}"'


def candidates(text: str) -> list[Candidate]:
    address = Pasted.read(text)
    if address is None:
        raise UsageError(f"That is not a web address, nor a company in the catalog. {supported()}")
    for service in BOARD_SOURCES.values():
        if service.owns(address):
            if entry := service.board_in(address):
                return [Candidate(service.name, service.setting_for(address), entry)]
            raise UsageError(
                f"That {service.title} address names no board. Open the company's list of jobs, and give "
                f"that address: it looks like {service.address_form}"
            )
    url = _without_tracking(address.url)
    return [Candidate(source, setting, url) for source, setting in ANY_ADDRESS.items() if source in SOURCES]


def supported() -> str:
    boards = [f"{service.title}: {service.address_form}" for service in BOARD_SOURCES.values()]
    others = ["a company's name", "a careers page with schema.org JobPosting data", "an RSS or Atom feed"]
    return "\n  ".join(["`jobmarket add` takes:", *boards, *others])


def _without_tracking(url: str) -> str:
    parts = urlsplit(url)
    kept = (pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    return parts._replace(netloc=parts.netloc.lower(), query="&".join(kept)).geturl()
