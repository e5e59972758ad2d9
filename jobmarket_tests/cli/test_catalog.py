import json
import threading

import duckdb

from jobmarket.archive import Archive
from jobmarket.outputs.digest.news import read_news
from jobmarket.runtime.lock import is_held, source_lock_file
from jobmarket.sources import BOARD_SOURCES
from jobmarket_tests.answers import greenhouse, greenhouse_job
from jobmarket_tests.builds import jobmarket, published_rows, write_settings
from jobmarket_tests.sources.server import Server

FIRST, SECOND, *_ = BOARD_SOURCES["greenhouse"].catalog()


def is_news_if_last_asked(home, days_before):
    """The second board's jobs, had they no dates and had it been fetched once before."""
    with duckdb.connect(home.published_database) as published:
        published.execute(
            f"""
            update postings set posted_at = null;
            update boards set first_fetch_at = '2020-01-01';
            insert into fetches by name
            select source, board, max(observed_at) - to_days({days_before}) as observed_at
            from fetches where board = '{SECOND}' group by all
            """
        )
    items = read_news(home.published_database, Archive(home.archive)).items
    return {not item.job["came_with_board"] for item in items if SECOND in item.job["posting_keys"][0]}


def test_found_boards_are_published_without_faults_news_or_a_boom(home):
    locks, once = [], threading.Lock()

    def found(_):
        if once.acquire(blocking=False):
            locks.extend(map(is_held, [home.lock_file, source_lock_file(home, "greenhouse")]))
        return greenhouse([11, greenhouse_job(12, title="Nurse")])

    routes = {"/v1/boards/acme/jobs": greenhouse([1]), f"/v1/boards/{FIRST}/jobs": found, "/alerts": {}}
    routes[f"/v1/boards/{SECOND}/jobs"] = (400, {}, "")
    with Server(routes) as server:
        write_settings(
            home,
            f'[alerts]\nurls = ["{server.url.replace("http", "json")}/alerts"]\n[catalog]\nminutes = 0.05\n'
            f'[sources.greenhouse]\nboards = ["acme"]\nbase_url = "{server.url}"\nrequests_per_second = 20\n',
        )
        first = jobmarket("run", home)
        assert first.returncode == 0, first.stdout + first.stderr
        # So a poll of another source need not wait.
        assert locks == [False, True]
        server.routes[f"/v1/boards/{FIRST}/jobs"] = (400, {}, "")
        server.routes[f"/v1/boards/{SECOND}/jobs"] = greenhouse(range(21, 29))
        second = jobmarket("run", home)
        assert second.returncode == 0, second.stdout + second.stderr

    origins = dict(published_rows(home, "select board, origin from boards where is_in_settings"))
    assert origins == {"acme": "settings", FIRST: "catalog", SECOND: "catalog"}
    nurses = "select status, description from postings where title = 'Nurse'"
    assert published_rows(home, nurses) == [("open", None)]
    counts = "select sum(opened), sum(came_into_view) from daily_counts where scope = 'watched'"
    assert published_rows(home, counts) == [(0, 10)]
    titles = [json.loads(post)["title"] for post in server.posts]
    assert not [title for title in titles[1:] if "new" in title or "failing" in title], titles
    status = jobmarket("status", home).stdout
    assert "1 of 2" in status
    assert FIRST not in status
    assert f"greenhouse/{FIRST}: Failed" in jobmarket("status", home, "--all").stdout
    assert [is_news_if_last_asked(home, days) for days in (40, 1)] == [{False}, {True}]
