import pytest
from pydantic import ValidationError

from jobmarket.observations import Outcome
from jobmarket.sources import SOURCES
from jobmarket_tests.sources.rounds import Rounds, load_fixture


def page(start, count=20, total=1000):
    return {"totalCount": total, "jobs": [{"guid": f"job-{n}"} for n in range(start, start + count)]}


@pytest.mark.parametrize(
    ("pages", "count", "fault"),
    [
        ([page(0), page(20, 5, total=25)], 25, ""),
        ([page(0, 19), page(20, 19), page(40)], 58, ""),
        ([page(0, 0)], 0, ""),
        ([page(0, total=40), page(20, total=40)], 40, ""),
        ([page(0), page(18), page(38)], 58, ""),
        ([page(0), page(19, 1), page(0, 0)], 20, ""),
        ([page(0), (404, {}, "")], 20, "page 2: HTTP 404"),
        ([page(0), '{"jobs": ['], 20, "page 2: the answer is not whole JSON"),
        ([page(0), page(20), page(0)], 40, "page 3 only repeats"),
        ([{"totalCount": 22, "jobs": [{}, *page(0, 19)["jobs"]]}, page(19, 2, total=22)], 21, ""),
    ],
)
def test_himalayas_pages(server, pages, count, fault):
    server.routes = {f"/jobs/api/search?page={number}": body for number, body in enumerate(pages, 1)}
    answer = Rounds("himalayas", server.url, queries=["data"], pages=3).fetch()["data"]
    assert (answer.outcome, len(answer.records)) == (Outcome.PARTIAL if fault else Outcome.OK, count)
    assert answer.detail.startswith(fault)
    assert len(server.requests) == len(pages)


def test_jobicys_feed_of_every_industry_has_no_filter(server):
    (server.routes["*"],) = load_fixture("jobicy")["routes"].values()
    assert set(Rounds("jobicy", server.url, industries=["All", "all "]).fetch()) == {"all"}
    assert server.requests == ["/api/v2/remote-jobs?count=100"]


def test_remotive_is_partial_when_its_count_disagrees():
    assert SOURCES["remotive"].read(b'{"job-count": 2, "jobs": [{"id": 1}]}').outcome == Outcome.PARTIAL


@pytest.mark.parametrize(
    ("name", "table"), [("jobicy", {"industries": ["Data & AI"]}), ("himalayas", {"queries": [" "]})]
)
def test_a_query_that_cannot_be_asked_is_refused(name, table):
    with pytest.raises(ValidationError, match="is not a"):
        SOURCES[name].settings_type(**table)
