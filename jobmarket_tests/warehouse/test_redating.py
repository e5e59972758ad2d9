"""The remote-job boards date a posting anew when it returns or is renewed."""

from datetime import UTC

from jobmarket_tests.answers import archive_of, at

SOURCES = ["himalayas", "jobicy", "remotive", "rss"]


def answer(source, posted_days):
    dates = {number: at(day).replace(tzinfo=UTC) for number, day in posted_days.items()}
    if source == "rss":
        item = "<item><guid>{}</guid><title>Analyst</title><pubDate>{:%d %b %Y %T %z}</pubDate></item>"
        return (
            f"<rss><channel>{''.join(item.format(*pair) for pair in dates.items())}</channel></rss>".encode()
        )
    job = {
        "himalayas": lambda n, date: {"guid": str(n), "title": "Analyst", "pubDate": date.timestamp()},
        "jobicy": lambda n, date: {"id": n, "jobTitle": "Analyst", "pubDate": date.isoformat()},
        "remotive": lambda n, date: {"id": n, "title": "Analyst", "publication_date": f"{date:%FT%T}"},
    }[source]
    return {"jobs": [job(*pair) for pair in dates.items()]}


def test_a_posting_that_returns_with_a_new_date_keeps_its_first(builder, tmp_path):
    days = [{1: -3, 2: -3}, {2: 1}, {1: 2, 2: 1}]
    fetches = [
        (source, "all", day, answer(source, posted)) for source in SOURCES for day, posted in enumerate(days)
    ]
    builder.build(archive_of(tmp_path, fetches))
    rows = builder.rows("select source, posted_at, status, reopening_count from postings order by source")
    assert rows == [(source, at(-3), "open", 0) for source in SOURCES for _ in range(2)]
    # A new date alone makes no version: only the posting that was away has a second one.
    assert builder.rows("select count(*) from posting_history") == [(3 * len(SOURCES),)]
