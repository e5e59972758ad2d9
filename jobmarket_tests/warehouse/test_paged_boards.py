"""Workday's paging and details, from the server to the marts."""

import pytest
import stamina

from jobmarket.archive import Archive
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import Settings
from jobmarket.sources import SOURCES
from jobmarket_tests.sources.fake_workday import API, FakeWorkday, row
from jobmarket_tests.sources.rounds import loopback_settings
from jobmarket_tests.sources.server import Server


@pytest.fixture(scope="module")
def ask(builder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paged")
    archive = Archive(folder / "archive")

    def fetch(tenant, day, **settings):
        server.routes[f"{API}/jobs".replace("acme", tenant)] = site.page
        table = loopback_settings("workday", server.url) | {"boards": [f"{tenant}.wd5.External"]} | settings
        fetch_round(archive, {"workday": SOURCES["workday"].settings_type(**table)}, f"{tenant} {day}")

    with Server() as server, stamina.set_testing(True):
        site = FakeWorkday(server, 250)
        fetch("failing", 1, details_per_run=0)
        site.before_page[100] = lambda: (503, {}, "")
        fetch("failing", 2, details_per_run=0)

        site = FakeWorkday(server, 100)
        fetch("capped", 1, details_per_run=0)
        site.rows[:0] = [row(number, f"Buyer {number}") for number in range(100, 2300)]
        fetch("capped", 2, details_per_run=0)

        site = FakeWorkday(server, 3)
        fetch("edited", 1)
        site.age, site.rows = "Posted Yesterday", [row(0), row(1, "Staff Data Engineer")]
        site.broken_details["R1"] = (404, {}, "")
        fetch("edited", 2)
    builder.build(archive, Settings())
    with builder.keep(folder) as connection:
        yield lambda sql: connection.sql(sql).fetchall()


@pytest.mark.parametrize(
    ("tenant", "listed", "cause", "known"),
    [("failing", 100, "page 6 failed: HTTP 503", 250), ("capped", 2000, "2,000 postings or more", 2100)],
)
def test_a_list_that_is_cut_short_closes_nothing(ask, tenant, listed, cause, known):
    board = f"board = '{tenant}.wd5.external'"
    first, second = ask(
        f"select outcome, posting_count, detail from fetches where {board} order by observed_at"
    )
    assert (first[0], *second[:2]) == ("ok", "partial", listed)
    assert cause in second[2]
    assert ask(f"select status, count(*) from postings where {board} group by all") == [("open", known)]


def test_only_an_edit_makes_a_version_and_the_description_is_kept(ask):
    assert ask(
        """
        select source_id, postings.title, status, postings.description, count(*)
        from postings inner join posting_history using (posting_key)
        where postings.board = 'edited.wd5.external' group by all order by 1
        """
    ) == [
        ("R0", "Data Engineer", "open", "About R0.", 1),
        ("R1", "Staff Data Engineer", "open", "About R1.", 2),
        ("R2", "Data Engineer", "closed", "About R2.", 1),
    ]
