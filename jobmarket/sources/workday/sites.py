"""From a careers address to a board's name, and back."""

import re
from typing import NamedTuple

from jobmarket.sources.pasted import Pasted

DOMAIN = "myworkdayjobs.com"
# Sites under this one have their tenant in the path.
SHARED_DOMAIN = "myworkdaysite.com"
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
    is_on_shared_host: bool = False

    @property
    def board(self) -> str:
        return f"{self.tenant}.{self.cluster}.{self.name}".lower()

    @property
    def address(self) -> str:
        folder = f"/recruiting/{self.tenant}" if self.is_on_shared_host else ""
        return f"https://{self._host(self.tenant)}{folder}/{self.name}"

    @property
    def api(self) -> str:
        # The tenant `osv_acme` is `osv-acme` in a host's name.
        tenant = self.tenant if self.is_on_shared_host else self.tenant.replace("-", "_")
        return f"https://{self._host(tenant.replace('_', '-'))}/wday/cxs/{tenant}/{self.name}"

    def _host(self, label: str) -> str:
        return (
            f"{self.cluster}.{SHARED_DOMAIN}"
            if self.is_on_shared_host
            else f"{label}.{self.cluster}.{DOMAIN}"
        )


def is_workdays(address: Pasted) -> bool:
    return address.is_under(DOMAIN) or address.is_under(SHARED_DOMAIN)


def site_named(board: str) -> Site | None:
    match = _NAME.fullmatch(board)
    return Site(match[1].lower(), match[2].lower(), match[3]) if match else None


def site_at(address: Pasted) -> Site | None:
    if address.is_under(SHARED_DOMAIN):
        return _site_on_shared_host(address)
    segments = address.segments
    if address.segment_after("wday", "cxs"):
        segments = segments[3:]
    elif segments and _LOCALE.fullmatch(segments[0]):
        # Two letters alone can also be a site's name, such as "HR".
        is_locale = "-" in segments[0] or (len(segments) > 1 and segments[1].lower() not in _PAGES)
        segments = segments[is_locale:]
    return site_named(address.host.removesuffix(DOMAIN) + segments[0]) if segments else None


def _site_on_shared_host(address: Pasted) -> Site | None:
    found = re.match(r"(?:[\w-]+/)?(?:recruiting|cxs)/([^/]+)/([^/]+)", "/".join(address.segments))
    cluster = address.host.removesuffix(f".{SHARED_DOMAIN}")
    site = site_named(f"{found[1]}.{cluster}.{found[2]}") if found else None
    return site._replace(is_on_shared_host=True) if site else None


def read_site(text: str) -> Site:
    """A settings entry: an address or a board's name. Raises ValueError for anything else."""
    address = Pasted.read(text)
    site = site_at(address) if address and is_workdays(address) else site_named(text.strip())
    if site is None:
        raise ValueError(f"{text!r} is not a Workday board. Give its careers address, such as {EXAMPLE}")
    return site
