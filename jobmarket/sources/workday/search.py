"""A catalog site is searched for the watch's roles, since listing takes a request for each 20 postings."""

from collections.abc import Awaitable, Callable, Iterable

from jobmarket.sources.catalog.focus import Focus, Headline
from jobmarket.sources.workday.listing import PAGE_SIZE, Page, Row

# Ends the name of a board that is a site's search results, and so a window.
SEARCHED = "~search"
MOST_PAGES = 10


async def search(page_of: Callable[[str, int], Awaitable[Page]], focus: Focus, company: str) -> list[Row]:
    """The rows of watched and related roles. The best come first, so a page without one is the last."""
    found: dict[str, Row] = {}
    for phrase in focus.phrases:
        total = 0
        for offset in range(0, MOST_PAGES * PAGE_SIZE, PAGE_SIZE):
            page = await page_of(phrase, offset)
            rows, total = [row for row in page.rows if row], total or page.total
            wanted = focus.pick(headlines_of(rows), company).described
            found |= {row.source_id: row for row in rows if row.source_id in wanted}
            if not wanted or offset + PAGE_SIZE >= total:
                break
    return list(found.values())


def headlines_of(rows: Iterable[Row]) -> dict[str, Headline]:
    def text(row: Row, name: str) -> str:
        return value if isinstance(value := row.fields.get(name), str) else ""

    return {
        row.source_id: Headline(
            text(row, "title"), text(row, "locationsText"), "", "", text(row, "remoteType")
        )
        for row in rows
    }
