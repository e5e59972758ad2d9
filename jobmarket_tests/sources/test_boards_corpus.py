"""Workable and Workday on real recordings, through dbt."""

import gzip
import json

from jobmarket.archive import Archive
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import Settings
from jobmarket_tests.sources.rounds import loopback_settings


def test_recorded_boards_become_postings(shared, standin, server, builder, tmp_path):
    samples = {
        path.name.removesuffix(".json.gz"): json.loads(gzip.decompress(path.read_bytes()))
        for path in (shared / "corpus" / "samples" / "workday").iterdir()
    }
    pages = {0: samples["first-page"], 20: samples["later-page"]}
    server.routes = {
        "/wday/cxs/paged/Site/jobs": lambda sent: pages.get(json.loads(sent.body)["offset"], (404, {}, "")),
        "/wday/cxs/capped/Site/jobs": samples["capped-with-facets"],
        # The one recorded detail stands in for all.
        "*": samples["detail"],
    }
    sources = {
        "workable": loopback_settings("workable", standin.url) | {"boards": ["crewai", "zaelab"]},
        "workday": loopback_settings("workday", server.url)
        | {"boards": ["paged.wd1.Site", "capped.wd5.Site"]},
    }
    settings, archive = Settings(sources=sources), Archive(tmp_path)
    fetch_round(archive, settings.enabled_sources, "run")
    builder.build(archive, settings)

    assert builder.rows(
        """
        select board, last_outcome, count(title), count(url), count(location), count(posted_at),
            count(description)
        from postings inner join boards using (source, board) group by all order by 1
        """
    ) == [
        ("capped.wd5.site", "partial", 10, 10, 10, 10, 10),
        ("crewai", "ok", 4, 4, 4, 4, 4),
        ("paged.wd1.site", "partial", 40, 40, 40, 40, 40),
        ("zaelab", "ok", 1, 1, 1, 1, 0),
    ]
    assert builder.rows("select list_sort(countries) from postings where board = 'zaelab'") == [
        (["ES", "PT"],)
    ]
