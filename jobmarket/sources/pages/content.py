"""What one page holds: its postings as records, and the links that may lead to more."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

import httpx
from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode
from xxhash import xxh3_64_hexdigest

from jobmarket.http.addresses import origin
from jobmarket.http.errors import FetchError
from jobmarket.observations import Record
from jobmarket.sources.job_postings import Node, plain_fields, read_linked_data, record_body, text_of

LARGEST_BYTES = 8 * 2**20
_JOB_WORDS = re.compile(
    r"job|career|position|opening|vacan|vacature|opportunit|recruit|posting|\broles?\b|\boff(er|re)s?\b"
    r"|stelle|karriere|emploi|empleo|\bvagas?\b|viec-lam|tuyen-dung",
    re.IGNORECASE,
)
_FILES = re.compile(r"\.(pdf|docx?|png|jpe?g|gif|svg|webp|zip|mp4|css|js|ics|rss)$", re.IGNORECASE)
_TRACKING = re.compile(rb"(utm_\w+|gh_src|ref|source|src|trk|refid|trackingid|fbclid|gclid)=", re.IGNORECASE)
_HOME_PAGE = re.compile(r"(/[a-z]{2}([-_][a-z]{2})?)?(/(index\.\w+|home))?/?", re.IGNORECASE)


def web_links(base: httpx.URL, links: Iterable[str]) -> list[httpx.URL]:
    """The web addresses among `links`, absolute and without fragments or tracking."""
    urls = []
    for link in filter(None, links):
        with suppress(httpx.InvalidURL, ValueError):
            url = base.join(link.strip())
            query = b"&".join(part for part in url.query.split(b"&") if not _is_tracking(part, url))
            if url.scheme in ("http", "https") and re.fullmatch(rb"[\w.:-]+", url.raw_host):
                urls.append(url.copy_with(query=query or None, fragment=None))
    return urls


def _is_tracking(parameter: bytes, url: httpx.URL) -> bool:
    # In "job.php?ref=1001" it names the job: it has a digit, and the page has neither a number nor a slug.
    names_job = re.match(rb"(?i)ref=.*\d", parameter) and not re.search(
        r"[\d-]", PurePosixPath(url.path).name
    )
    return bool(_TRACKING.match(parameter)) and not names_job


def looks_like_jobs(url: httpx.URL) -> bool:
    return bool(_JOB_WORDS.search(url.host + url.raw_path.decode())) and not _FILES.search(url.path)


def page_key(url: httpx.URL, home: httpx.URL, part: str = "") -> str:
    """Names a page, or a part of one. The board's own host is left out, so that `base_url` changes no id."""
    host = "" if url.host.removeprefix("www.") == home.host.removeprefix("www.") else url.host
    port = "" if url.port == home.port else url.port or ""
    name = f"{host}{port}{url.path.rstrip('/')}?{url.query.decode()}#{part}"
    return xxh3_64_hexdigest(name.encode(errors="replace"))


class Content:
    def __init__(self, body: bytes, url: httpx.URL, home: httpx.URL, content_type: str = "") -> None:
        if len(body) > LARGEST_BYTES:
            raise FetchError(f"the page is larger than the limit of {LARGEST_BYTES // 2**20} MB")
        self.url = next(iter(web_links(url, [str(url)])), url)
        self._home = home
        self._tree = LexborHTMLParser(html_to_unicode(content_type, body)[1])
        self._base = next(iter(web_links(url, self._hrefs("base[href]"))), url)
        self.data = read_linked_data(self._tree)

    @property
    def is_job_page(self) -> bool:
        """One posting, which does not say that it lives on another of the pages linked from here."""
        if len(self.data.postings) != 1 or self.data.links:
            return False
        own = self._own_url(self.data.postings[0])
        return own is None or self._key(own) == self._key(self.url) or own not in self._anchors()

    def records(self, *, was_listed: bool = False) -> list[Record | None]:
        """None is a posting that cannot be read. `was_listed`: a list led here, as to one job's page."""
        postings = [
            (posting, plain_fields(posting), self._own_url(posting)) for posting in self.data.postings
        ]
        # Some sites give the same posting twice, or one address or identifier for all that they have.
        distinct = {
            (fields["title"], fields["location"], own): (p, fields, own) for p, fields, own in postings
        }
        addresses = Counter(own for _, _, own in distinct.values())
        identifiers = Counter(_identifier(posting) for posting, _, _ in distinct.values())
        records: list[Record | None] = [None] * self.data.broken_count
        for posting, fields, own in distinct.values():
            if was_listed and len(distinct) == 1:
                url, part = self.url, ""
            elif own and addresses[own] == 1:
                url, part = own, ""
            else:
                identifier = _identifier(posting)
                is_own = identifier and identifiers[identifier] == 1
                url, part = self.url, identifier if is_own else f"{fields['title']}|{fields['location']}"
            shown = str(url.copy_with(userinfo=b"")) if url.host else None
            body = record_body({"url": shown, **fields, "sent": posting})
            records.append(Record(page_key(url, self._home, part), body) if fields["title"] else None)
        return records

    def job_links(self) -> list[httpx.URL]:
        stated = web_links(self._base, self.data.links) + list(
            filter(None, map(self._own_url, self.data.postings))
        )
        anchors = [url for url in self._anchors() if self._key(url) != self._key(self.url)]
        here = [url for url in anchors if origin(url) == origin(self.url) and not _FILES.search(url.path)]
        folder = self.url.path.rstrip("/") + "/"
        below = [url for url in here if folder != "/" and url.path.startswith(folder)]
        likely = stated + below + list(filter(looks_like_jobs, anchors))
        return likely or ([] if self.data.postings else here)

    def next_pages(self) -> list[httpx.URL]:
        return web_links(self._base, self._hrefs("a[rel~=next], link[rel~=next]"))[:1]

    def _anchors(self) -> list[httpx.URL]:
        return web_links(self._base, self._hrefs("a[href]"))

    def _hrefs(self, selector: str) -> list[str]:
        return [node.attributes.get("href") or "" for node in self._tree.css(selector)]

    def _own_url(self, posting: Node) -> httpx.URL | None:
        own = next(iter(web_links(self._base, [text_of(posting.get("url"))])), None)
        # Some sites give the employer's home page, which would be one id and link for all their jobs.
        return self.url if own and not own.query and _HOME_PAGE.fullmatch(own.path) else own

    def _key(self, url: httpx.URL) -> str:
        return page_key(url, self._home)


def _identifier(posting: Node) -> str:
    identifier = posting.get("identifier")
    value = identifier.get("value") if isinstance(identifier, dict) else identifier
    return str(value) if isinstance(value, str | int) else ""
