"""The commands, run as a user runs them, on loopback."""

import json
import socket

import duckdb

from jobmarket.archive import Archive, Shelf
from jobmarket.runtime.instance import open_instance
from jobmarket_tests.answers import greenhouse, remoteok
from jobmarket_tests.builds import jobmarket, published_rows, report_postings, write_settings
from jobmarket_tests.sources.server import Server

TWENTY = list(range(1, 21))
FAULTS = {
    "gone": (404, {}, b"Not Found"),
    "down": (503, {"Retry-After": "0"}, b""),
    "blocked": b"<html>Just a moment</html>",
    "cut": json.dumps(greenhouse(TWENTY)).encode()[:900],
    "short": greenhouse(TWENTY[:8]),
    "empty": greenhouse([]),
    "repeated": greenhouse([*TWENTY[:17], 1, 2, 3]),
}


def test_bad_answers_close_nothing_while_a_sound_board_is_published(home):
    boards = ["sound", *FAULTS]
    healthy = {f"/v1/boards/{board}/jobs": greenhouse(TWENTY) for board in boards}
    healthy |= {"/api": remoteok(TWENTY), "/alerts": {}}
    with Server(dict(healthy)) as server:
        write_settings(
            home,
            f'[alerts]\nurls = ["{server.url.replace("http", "json")}/alerts"]\n'
            f'[sources.greenhouse]\nboards = {json.dumps(boards)}\nbase_url = "{server.url}"\n'
            '[exports]\ntargets = ["jobs.csv"]\n'
            f'[sources.remoteok]\ntags = []\nbase_url = "{server.url}"\n',
        )
        first = jobmarket("run", home)
        assert first.returncode == 0, first.stderr

        server.routes.update({f"/v1/boards/{board}/jobs": body for board, body in FAULTS.items()})
        server.routes.update({"/v1/boards/sound/jobs": greenhouse(TWENTY[2:]), "/api": remoteok([])})
        with duckdb.connect(home.published_database, read_only=True) as shell:
            second = jobmarket("run", home)
            assert shell.sql("select count(*) from postings where status = 'open'").fetchall() == [(180,)]
        assert second.returncode == 3, second.stderr
        assert "remoteok_not_empty" in second.stdout
        assert len(second.stdout.splitlines()) < 30
        ended = published_rows(
            home, "select posting_key, status from postings where status != 'open' order by 1"
        )
        assert ended == [("greenhouse:sound:1", "closed"), ("greenhouse:sound:2", "closed")]
        assert "greenhouse/short: Held: 12 of 20 postings went at once" in jobmarket("status", home).stdout

        server.routes.update(healthy)
        assert jobmarket("run", home).returncode == 0
    titles = [json.loads(post)["title"] for post in server.posts]
    # The digest goes to the alerts' address too: a summary at first, then nothing, as nothing is new.
    assert [title.split()[-1] for title in titles[1:]] == ["failing", "recovered"]
    assert "Data Engineer" in json.loads(server.posts[0])["message"]
    assert "Data Engineer 20" in {posting["title"] for posting in report_postings(home.report)}
    assert len(home.report.with_name("jobs.csv").read_text().splitlines()) > 180
    with open_instance(home) as instance:
        # With one of housekeeping.
        assert [run.is_success for run in instance.get_runs()] == [True] * 4


def test_a_failed_integrity_check_stops_publishing_and_a_rebuild_mends_it(home):
    with Server({"/v1/boards/acme/jobs": greenhouse([1, 2])}) as server:
        write_settings(home, f'[sources.greenhouse]\nboards = ["acme"]\nbase_url = "{server.url}"')
        assert jobmarket("run", home).returncode == 0
        published = home.published_database.read_bytes()
        with duckdb.connect(home.warehouse) as warehouse:
            warehouse.execute("insert into snapshots.postings_snapshot from snapshots.postings_snapshot")
        server.routes["/v1/boards/acme/jobs"] = greenhouse([1, 2, 3])
        broken = jobmarket("run", home)
    assert broken.returncode == 1
    assert "one_current_version_and_no_overlaps" in broken.stdout
    assert "jobmarket rebuild" in broken.stderr
    assert home.published_database.read_bytes() == published

    # A damaged file is named, and costs only the record that it held.
    damaged = max(Archive(home.archive).segments(Shelf.RECORDS, "greenhouse"), key=lambda file: file.name)
    damaged.path.write_bytes(b"rot")
    rebuilt = jobmarket("rebuild", home)
    assert rebuilt.returncode == 3
    assert damaged.name in rebuilt.stdout
    assert published_rows(home, "select count(*), count(title) from postings where status = 'open'") == [
        (3, 2)
    ]


def test_without_a_network_it_says_so_and_points_to_the_demo(home):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        tables = [f'[sources.{name}]\nbase_url = "{url}"\n' for name in ("greenhouse", "lever", "hackernews")]
        write_settings(home, "".join(tables) + f'search_url = "{url}"')
        result = jobmarket("run", home)
    assert result.returncode == 3
    assert "jobmarket demo" in result.stderr
    assert len(result.stdout.splitlines()) < 20
    assert published_rows(home, "select distinct outcome from fetches") == [("failed",)]
    assert published_rows(home, "from postings") == []


def test_bad_settings_and_usage_exit_with_2(home):
    assert jobmarket("rebuild", home).returncode == 2
    write_settings(home, "[sources.levr]")
    result = jobmarket("run", home)
    assert result.returncode == 2
    assert 'Did you mean "lever"?' in result.stderr
    refused = jobmarket("demo", home)
    assert refused.returncode == 2
    assert "is a real home" in refused.stderr
    assert not home.archive.exists()
