"""Company boards and Arbeitnow on real recordings, through dbt."""

import gzip
import json

from jobmarket.archive import Archive
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import Settings
from jobmarket_tests.sources.rounds import loopback_settings


def recorded(shared, name):
    return gzip.decompress((shared / "corpus" / "samples" / f"{name}.gz").read_bytes())


def test_recorded_boards_become_postings(shared, standin, server, builder, tmp_path):
    samples = {
        path.name.removesuffix(".json.gz"): json.loads(gzip.decompress(path.read_bytes()))
        for path in (shared / "corpus" / "samples" / "workday").iterdir()
    }
    pages = {0: samples["first-page"], 20: samples["later-page"]}
    server.routes = {
        "/wday/cxs/paged/Site/jobs": lambda sent: pages.get(json.loads(sent.body)["offset"], (404, {}, "")),
        "/wday/cxs/capped/Site/jobs": samples["capped-with-facets"],
        "/xml": recorded(shared, "personio/orderbird.xml"),
        "/jobs.json": recorded(shared, "teamtailor/chalhoubgroup_jobs_page1.json"),
        "/jobs.json?page=2": recorded(shared, "teamtailor/leaseweb_jobs.json"),
        "/platform/api/ats/v1/board/pythian/jobs": recorded(shared, "rippling/jobs.json"),
        "/api/job-board-api": recorded(shared, "arbeitnow/page1.json"),
        # Each service's one recorded detail stands in for all.
        "*": lambda sent: (
            samples["detail"] if "/wday/" in sent.path else recorded(shared, "rippling/job_detail.json")
        ),
    }
    sources = {
        "workable": loopback_settings("workable", standin.url) | {"boards": ["crewai", "zaelab"]},
        "workday": loopback_settings("workday", server.url)
        | {"boards": ["paged.wd1.Site", "capped.wd5.Site"]},
        "personio": loopback_settings("personio", server.url) | {"boards": ["orderbird"]},
        "teamtailor": loopback_settings("teamtailor", server.url) | {"boards": ["two-pages"]},
        "rippling": loopback_settings("rippling", server.url) | {"boards": ["pythian"]},
        "arbeitnow": loopback_settings("arbeitnow", server.url) | {"pages": 1},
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
        ("all", "ok", 20, 20, 20, 20, 20),
        ("capped.wd5.site", "partial", 10, 10, 10, 10, 10),
        ("crewai", "ok", 4, 4, 4, 4, 4),
        ("orderbird", "ok", 4, 4, 4, 4, 4),
        ("paged.wd1.site", "partial", 40, 40, 40, 40, 40),
        ("pythian", "ok", 12, 12, 12, 12, 12),
        ("two-pages.teamtailor.com", "ok", 4, 4, 4, 4, 4),
        ("zaelab", "ok", 1, 1, 1, 1, 0),
    ]
    assert builder.rows("select list_sort(countries) from postings where board = 'zaelab'") == [
        (["ES", "PT"],)
    ]
    assert builder.rows("select count(*) from postings where description like '%on Arbeitnow%'") == [(0,)]
