"""The marts that count jobs, on a market small enough to count by hand."""

import re
from pathlib import Path

import pytest

from jobmarket.outputs.published import open_published
from jobmarket_tests.answers import archive_of, greenhouse, greenhouse_job, thread
from jobmarket_tests.builds import published_rows

QUERIES = re.findall(
    r"```sql\n(.*?)```", (Path(__file__).parents[2] / "docs" / "queries.md").read_text(), re.S
)


def job(number, team, thousands, skills="SQL and Python", place="Austin, TX"):
    text = f"You will work with {skills} all day.<p>Salary: ${thousands},000 - ${thousands + 20},000 a year"
    return greenhouse_job(
        number, title=f"Data Engineer, {team}", content=text, location={"name": place}, first_published=None
    )


STEADY = [
    job(1, "Ads", 90),
    job(2, "Ads", 90, place="Denver, CO"),
    job(3, "Ads", 90, place="Boston, MA"),
    job(4, "Billing", 110),
    job(5, "Growth", 130),
    job(6, "Risk", 150, "SQL"),
]
STORIES = [
    {"id": 1, "type": "story", "title": "Why we moved to DuckDB", "time": 1772400000},
    {"id": 2, "type": "story", "title": "Spark joy at home", "time": 1772400000},
]


@pytest.fixture(scope="module")
def rows(builder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("marts")
    fetches = [
        ("greenhouse", "northwind", 0, greenhouse([*STEADY, job(7, "Search", 160, "SQL")])),
        ("greenhouse", "northwind", 1, greenhouse([*STEADY, job(7, "Search", 170, "SQL")])),
        (
            "hackernews",
            "100",
            1,
            thread(100, {101: "A | Designer | Remote", 102: "B | Data Analyst | Paris"}, 0),
        ),
        ("hackernews", "stories", 1, STORIES),
    ]
    builder.build(archive_of(folder / "archive", fetches))
    with builder.keep(folder) as connection:
        yield lambda sql: connection.sql(sql).fetchall()


def test_pay_counts_each_job_once_and_needs_five(rows):
    pay = "select jobs, p25, median, p75 from pay_percentiles where seniority = 'all' and country = 'US'"
    assert rows(f"{pay} and scope = 'watched'") == [(5, 120_000, 140_000, 160_000)]
    assert rows(
        "select skill, jobs, share, median_pay from skill_demand where scope = 'data_engineer' order by 1"
    ) == [("Python", 3, 0.6, None), ("SQL", 5, 1.0, 140_000)]


def test_skills_that_come_together(rows):
    assert rows(
        "select skill, other_skill, share, lift from skill_pairs where scope = 'watched' order by 1"
    ) == [
        ("Python", "SQL", 1.0, 1.0),
        ("SQL", "Python", 0.6, 1.0),
    ]
    assert rows("select skill, month::text, jobs from skill_trends where scope = 'watched'") == [
        ("SQL", "2026-03-01", 5)
    ]


def test_a_change_of_pay_is_an_event_and_a_fact(rows):
    assert rows("select posting_key from open_postings where has_changed_pay") == [
        ("greenhouse:northwind:7",)
    ]
    assert rows("select detail from posting_events where event = 'pay_changed'") == [
        ("160,000 to 180,000 USD per year became 170,000 to 190,000 USD per year",)
    ]


def test_who_is_hiring(rows):
    assert rows("select company, open_jobs from companies where open_watched_jobs > 0") == [("Northwind", 5)]
    assert rows("select locations from jobs where posting_count = 3") == [
        (["Austin, TX", "Boston, MA", "Denver, CO"],)
    ]


def test_hacker_news_by_month(rows):
    assert rows("select posts, remote_posts, share from hn_trends where scope = 'design'") == [(1, 1, 0.5)]
    assert rows("select skill, stories, stories_in_month from hn_tool_mentions") == [("DuckDB", 1, 2)]


def test_the_chance_of_another_week_is_near_the_demos_truth(demo_home):
    [(chance, without)] = published_rows(
        demo_home,
        "select avg(chance_open_in_7_days) filter (role = 'data_engineer'), "
        "count(chance_open_in_7_days) filter (source in ('remoteok', 'hackernews')) "
        "from open_postings join postings using (posting_key)",
    )
    assert chance == pytest.approx(0.5 ** (7 / 42), abs=0.05)
    assert without == 0


@pytest.mark.parametrize("number", range(10))
def test_each_documented_query_finds_rows_in_the_demo(demo_home, number):
    assert len(QUERIES) == 10
    with open_published(demo_home.published_database) as published:
        assert published.sql(QUERIES[number]).fetchall()
