from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from jobmarket.archive import Archive
from jobmarket.cli.main import build_app
from jobmarket.errors import UsageError
from jobmarket.ingest.spreadsheets import settle_ids, store_postings, storing
from jobmarket_tests.ingest.spreadsheets import CLEAN, JOBSPY, read


def test_importing_twice_changes_nothing(tmp_path, home):
    def store(content):
        return store_postings(Archive(home.archive), read(tmp_path, content).postings)

    assert store(CLEAN) == {"new": 2}
    assert store("title,company\nAnalyst,Acme\n") == {"new": 1}
    files = set(home.archive.rglob("*"))
    assert store(CLEAN) == {"known": 2}
    assert set(home.archive.rglob("*")) == files
    assert store(CLEAN.replace("Paris", "Lyon")) == store(CLEAN) == {"known": 1, "changed": 1}


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        ("Analyst,Acme,a.example/job.php?ref=1", "Analyst,Acme,a.example/job.php?ref=2", "new"),
        ("Analyst,Acme,a.example/view?ref=ab", "Tester,Acme,a.example/view?ref=cd", "new"),
        ("C++ Developer,Acme,a.example/careers", "C# Developer,Acme,a.example/careers", "new"),
        ("Analyst,Acme,jobs.lever.co/acme", "Tester,Acme,jobs.lever.co/acme", "new"),
        ("Analyst,Acme,a.example/apply", "Tester,Bolt,a.example/apply", "new"),
        ("Analyst,Acme,a.example/jobs/7?ref=mail", "Analyst,Acme,a.example/jobs/7?ref=feed", "changed"),
        ("Analyst,Acme,a.example/jobs/7", "Senior Analyst,Acme,a.example/jobs/7", "changed"),
        ("Analyst,Acme,a.example/job.php?ref=1", "Analyst,Acme Ltd,a.example/job.php?ref=1", "changed"),
    ],
)
def test_a_later_file_edits_a_job_and_never_overwrites_another(tmp_path, home, first, second, outcome):
    def store(*rows):
        postings = read(tmp_path, "\n".join(["title,company,url", *rows])).postings
        return store_postings(Archive(home.archive), postings)

    store(first)
    assert store(second) == {outcome: 1}
    if outcome == "new":
        assert store(second, first) == {"known": 2}


def test_a_row_keeps_the_id_that_the_first_release_gave_it(tmp_path, home):
    header, row = "title,company,url\n", "Analyst,Bolt,https://a.example/job.php?ref=2\n"
    archive = Archive(home.archive)
    store_postings(archive, read(tmp_path, header + row).postings)
    both = read(
        tmp_path, f"{header}Analyst,Acme,https://a.example/job.php?ref=1\n{row}Tester,Cog,\n"
    ).postings
    other, *kept = [posting.source_id for posting in settle_ids(archive, both)]
    assert kept == ["144e7cc478608612", "4cad3945ee5e7fb0"]
    assert other not in kept


def test_a_refused_file_leaves_no_trace(tmp_path, home):
    (tmp_path / "jobs.csv").write_text("title,company,date\nAnalyst,Acme,03/04/2026\n")
    result = CliRunner().invoke(build_app(), ["import", str(tmp_path / "jobs.csv"), "--home", str(home.root)])
    assert isinstance(result.exception, UsageError)
    assert "--month-first" in str(result.exception)
    assert not home.root.exists()


def test_imported_rows_make_a_history(tmp_path, home, builder, monkeypatch):
    today = datetime.now(UTC)

    def store(content, days_ago):
        class Clock(datetime):
            @classmethod
            def now(cls, tz):
                return today - timedelta(days=days_ago)

        monkeypatch.setattr(storing, "datetime", Clock)
        store_postings(Archive(home.archive), read(tmp_path, content, currency="EUR").postings)

    header = "title,company,date,salary,description\n"
    store(JOBSPY.format(day=(today - timedelta(days=12)).date()), 10)
    store(f"{header}Analyst,Cog,,60000,x <y & z\nTester,Cog,{(today - timedelta(days=31)).date()},,\n", 9)
    store(f"{header}Writer,Dot,,,\n", 0)
    # With the clock set back, the edit is still the newer version.
    store(f"{header}Analyst,Cog,,65000,x <y & z\n", 1)
    builder.build(Archive(home.archive))

    columns = "title, source_title, status, salary_min, salary_currency, description"
    assert builder.rows(f"select {columns} from postings order by title") == [
        ("Analyst", "Your own sheet", "open", 65000, "EUR", "x <y & z"),
        ("Data Engineer", "LinkedIn", "open", 120000, "USD", "About\n3+ years of Python\na <b and c"),
        ("ETL Developer", "Indeed", "open", None, None, None),
        ("Tester", "Your own sheet", "unknown", None, None, None),
        ("Writer", "Your own sheet", "open", None, None, None),
    ]
    assert builder.rows("select work_mode, employment_type from postings where source_id = 'li-1'") == [
        (None, "full_time")
    ]
    assert builder.rows("select title from posting_history group by title having count(*) > 1") == [
        ("Analyst",)
    ]
    assert builder.rows("select distinct is_in_settings, is_lost from boards") == [(True, False)]
