"""Teamtailor's JSON Feed: a company's whole board, in pages that link to each other."""

import re
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from babel import Locale
from pydantic import AfterValidator, Field

from jobmarket.observations import Answer, Record
from jobmarket.sources.catalog.focus import Headline
from jobmarket.sources.company_boards import CompanyBoards, CompanyBoardSettings
from jobmarket.sources.job_postings import plain_fields, record_body, text_of
from jobmarket.sources.links import Listing, Page
from jobmarket.sources.pasted import Pasted
from jobmarket.sources.records import collect_records, decode_json

DOMAIN = "teamtailor.com"
EXAMPLE = f"https://acme.{DOMAIN}"
# Of about 100 postings each.
MOST_PAGES = 100
_OWN_HOST = re.compile(r"((www|app|api|support|docs|status)\.)?(na\.)?teamtailor\.com")
# What stands before the domain: a name, and for some boards their region.
_SHORT_NAME = re.compile(r"[\w-]+(\.na)?", re.ASCII)


class _Feed(msgspec.Struct):
    items: list[Any]
    title: Any = None
    next_url: Any = None


def _full_name(name: str) -> str:
    return f"{name}.{DOMAIN}" if _SHORT_NAME.fullmatch(name) else name


def _site_at(address: Pasted) -> str | None:
    parts = urlsplit(address.url.lower())
    return None if _OWN_HOST.fullmatch(address.host) else f"{parts.scheme}://{parts.netloc.rstrip('.')}"


def _board_of(site: str) -> str:
    """A board is named by its host, since some have a domain of their own."""
    return urlsplit(site).netloc


def _distinct_sites(entries: list[str]) -> list[str]:
    sites: dict[str, str] = {}
    for entry in entries:
        address = Pasted.read(_full_name(entry.strip()))
        if not (site := _site_at(address) if address else None):
            raise ValueError(f"{entry!r} is not a Teamtailor board. Give its address, such as {EXAMPLE}")
        sites.setdefault(_board_of(site), site)
    return list(sites.values())


class TeamtailorSettings(CompanyBoardSettings):
    boards: Annotated[list[str], AfterValidator(_distinct_sites)] = Field(default_factory=list)
    # Across all boards. Teamtailor states no limit.
    requests_per_second: float = Field(1, gt=0)


class Teamtailor(CompanyBoards[TeamtailorSettings]):
    name = "teamtailor"
    title = "Teamtailor"
    settings_type = TeamtailorSettings
    limits_span_hosts = True
    domain = DOMAIN
    address_form = f"<company>.{DOMAIN}"
    starter_settings = (
        f'[sources.teamtailor]\n# Careers addresses, on any domain, such as boards = ["{EXAMPLE}"]\n'
        "boards = []\n"
    )
    headline_paths = Headline("title", "location", "other_locations", "countries", "workplace_type")
    text_paths = ("description",)

    @classmethod
    def watched_boards(cls, settings: TeamtailorSettings) -> list[str]:
        return [_board_of(site) for site in settings.boards]

    @classmethod
    def board_named(cls, name: str) -> str:
        return _full_name(name)

    @classmethod
    def catalog_board(cls, entry: str) -> str:
        return _board_of(*_distinct_sites([entry]))

    @classmethod
    def board_in(cls, address: Pasted) -> str | None:
        return _site_at(address)

    @classmethod
    def read(cls, body: bytes) -> Answer:
        page = _read_page(body)
        return collect_records(page.records, ["the list goes on in another page"] if page.next_link else [])

    async def fetch(self, board: str) -> Answer:
        site = next(site for site in self.settings.boards if _board_of(site) == board)
        listing = Listing(self.client, f"{site}/jobs.json", self.settings.base_url)
        records, faults, goes_on = await listing.pages(_read_page, MOST_PAGES)
        return collect_records(records, [f"the list has over {MOST_PAGES} pages"] if goes_on else faults)


def _read_page(body: bytes) -> Page:
    feed = decode_json(body, _Feed)
    return Page([_record(item, text_of(feed.title)) for item in feed.items], feed.next_url)


def _record(item: object, company: str) -> Record | None:
    """The plain fields of its JobPosting data, with those that the feed gives itself laid over them."""
    if not isinstance(item, dict) or type(item.get("id")) not in (str, int):
        return None
    posting = item.get("_jobposting")
    fields = plain_fields(_with_plain_places(posting)) if isinstance(posting, dict) else {}
    own = {
        "title": text_of(item.get("title")),
        "company": fields.get("company") or company,
        "url": text_of(item.get("url")),
        "description": text_of(item.get("content_html")),
        "posted_at": text_of(item.get("date_published")),
    }
    fields |= {name: value for name, value in own.items() if value}
    source_id = str(item["id"]).strip()
    return Record(source_id, record_body(fields)) if source_id else None


def _with_plain_places(posting: dict[str, Any]) -> dict[str, Any]:
    """A region is the employer's own label, such as "APAC", and a code such as "CO" reads as a US state."""
    sites = posting.get("jobLocation")
    for site in sites if isinstance(sites, list) else [sites]:
        address = site.get("address") if isinstance(site, dict) else None
        if isinstance(address, dict) and (code := text_of(address.get("addressCountry"))):
            address |= {"addressRegion": None, "addressCountry": Locale("en").territories.get(code, code)}
    return posting
