"""From a careers address to a board's name, and back."""

import re
from typing import NamedTuple

from jobmarket.sources.pasted import Pasted

DOMAIN = "myworkdayjobs.com"
EXAMPLE = f"https://acme.wd5.{DOMAIN}/External"

_NAME = re.compile(r"([a-z0-9][\w-]{0,62})\.(wd[0-9]{1,4})\.([\w-]{1,100})", re.IGNORECASE | re.ASCII)
_LOCALE = re.compile(r"[a-z]{2}(-[a-z]{2})?", re.IGNORECASE)
# What follows a site's name in the address of one of its pages.
_PAGES = ("job", "jobs", "details", "login", "userhome", "page")


class Site(NamedTuple):
    tenant: str
    cluster: str
    # As it was written, since nothing says that Workday ignores its case.
    name: str

    @property
    def board(self) -> str:
        return ".".join(self).lower()

    @property
    def address(self) -> str:
        return f"https://{self.tenant}.{self.cluster}.{DOMAIN}/{self.name}"

    @property
    def api(self) -> str:
        return f"https://{self.tenant}.{self.cluster}.{DOMAIN}/wday/cxs/{self.tenant}/{self.name}"


def site_named(board: str) -> Site | None:
    match = _NAME.fullmatch(board)
    return Site(match[1].lower(), match[2].lower(), match[3]) if match else None


def site_at(address: Pasted) -> Site | None:
    segments = address.segments
    if address.segment_after("wday", "cxs"):
        segments = segments[3:]
    elif segments and _LOCALE.fullmatch(segments[0]):
        # Two letters alone can also be a site's name, such as "HR".
        is_locale = "-" in segments[0] or (len(segments) > 1 and segments[1].lower() not in _PAGES)
        segments = segments[is_locale:]
    return site_named(address.host.removesuffix(DOMAIN) + segments[0]) if segments else None


def read_site(text: str) -> Site:
    """A settings entry: an address or a board's name. Raises ValueError for anything else."""
    address = Pasted.read(text)
    site = site_at(address) if address and address.is_under(DOMAIN) else site_named(text.strip())
    if site is None:
        raise ValueError(f"{text!r} is not a Workday board. Give its careers address, such as {EXAMPLE}")
    return site
