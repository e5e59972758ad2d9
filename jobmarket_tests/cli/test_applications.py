import json
import shutil
from datetime import date, timedelta

import duckdb
import openpyxl
import pytest
import typer
from typer.testing import CliRunner

from jobmarket.archive import Archive
from jobmarket.archive.journal import Seen, set_mark
from jobmarket.archive.steps import read_steps
from jobmarket.cli import applications, jobs, mark, profile, show, terminal
from jobmarket.errors import UsageError
from jobmarket.home import Home
from jobmarket.ingest.spreadsheets import Options, read_sheet, store_applications, store_postings
from jobmarket.ingest.spreadsheets.tracking import meaning_of
from jobmarket.outputs.exports import export_to
from jobmarket.settings import Settings
from jobmarket.warehouse.references import load_profile, load_steps, steps_out_of_order
from jobmarket.warehouse.watch import RULES_FOLDER
from jobmarket_tests.answers import archive_of, at, greenhouse, greenhouse_job
from jobmarket_tests.builds import published_rows, write_settings

TODAY = Settings().today()
DBT, KAFKA, TRACKED = (f"greenhouse:acme:{number}" for number in (1, 2, 3))
TRACKER = """Company,Title,Link,Status,Applied On,Notes
ACME Inc,the ETL one,http://www.acme.example/jobs/3/?utm_source=x,Phone screen,2026-02-02,Met Ana
Tidewell,Analytics Engineer,,Rejected,2026-01-20,
Fernway,Data Analyst,,Wishlist,,
Larch,Data Analyst,,Hmm,,
"""

app = typer.Typer()
for command in (applications.applications, jobs.jobs, mark.mark, profile.profile, show.show):
    app.command()(command)


def import_tracker(archive, folder, text=TRACKER):
    (path := folder / "tracker.csv").write_text(text)
    postings = read_sheet(path, Options("UTC", "USD")).postings
    store_postings(archive, postings)
    return store_applications(archive, postings, TODAY)


@pytest.fixture(scope="module")
def built(builder, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("applications"))
    listed = [
        greenhouse_job(1, title="Analytics Engineer", content="You use SQL, Python and dbt."),
        greenhouse_job(2, title="Data Engineer", content="You use SQL and Kafka."),
        greenhouse_job(3, title="ETL Developer", absolute_url="https://acme.example/jobs/3"),
    ]
    archive = archive_of(
        home.archive, [("greenhouse", "acme", (TODAY - at(0).date()).days - 1, greenhouse(listed))]
    )
    import_tracker(archive, home.root)
    (cv := home.root / "cv.md").write_text("Ann Quillfeather\nI write SQL, Python and dbt.")
    builder.build(archive, Settings(profile={"cv": str(cv)}))
    assert b"Quillfeather" not in builder.home.warehouse.read_bytes()
    home.published_database.parent.mkdir()
    builder.publish(home.published_database.parent)
    write_settings(home, '[profile]\ncv = "cv.md"')
    return home


@pytest.fixture
def run(built, home, monkeypatch):
    shutil.copytree(built.root, home.root)
    monkeypatch.setattr(terminal.console, "_width", 120)
    return lambda *words: CliRunner().invoke(app, [*words, "--home", str(home.root)], catch_exceptions=False)


def listed(run, *words):
    return {job["posting_key"]: job for job in json.loads(run("jobs", *words, "--format", "json").stdout)}


def steps(home, key=DBT):
    return [step[1:4] for step in read_steps(Archive(home.archive)) if step.posting_key == key]


def ago(days):
    return TODAY - timedelta(days=days)


def test_a_search_gives_the_published_fit_and_follows_an_edit_at_once(run, home):
    before = listed(run, "--company", "northwind", "--sort", "fit")
    published = dict(published_rows(home, "select posting_key, fit from jobs"))
    assert {key: job["fit"] for key, job in before.items()} == {
        key: published[key] for key in (DBT, TRACKED, KAFKA)
    }
    assert (next(iter(before)), before[KAFKA]["missing_skills"]) == (DBT, ["Kafka"])
    for words in (["jobs"], ["show", KAFKA]):
        assert "1 of 2 required skills; lacks Kafka" in run(*words).stdout
    assert "Kafka" in run("profile").stdout.partition("What to learn next")[2]
    write_settings(home, '[profile]\nskills = ["kafka", "sql"]')
    assert next(iter(listed(run, "--sort", "fit"))) == KAFKA


def test_a_narrow_terminal_keeps_each_reason(run, monkeypatch):
    monkeypatch.setattr(terminal.console, "_width", 50)
    printed = run("jobs").stdout
    assert "Kafka" in printed
    assert max(map(len, printed.splitlines())) <= 50


def test_a_missing_cv_costs_only_the_fit(run, home):
    (home.root / "cv.md").unlink()
    assert "does not exist" in run("jobs").stderr
    assert {job["fit"] for job in listed(run).values()} == {None}
    with pytest.raises(UsageError, match="needs a profile"):
        run("jobs", "--sort", "fit")
    connection = duckdb.connect().execute("create schema raw")
    [fault] = load_profile(connection, Settings(profile={"cv": "cv.md"}), home.root)
    assert (fault.only_warns, connection.sql("from raw.profile").fetchall()) == (True, [])


def test_a_trackers_rows_become_steps_of_the_job_that_they_link_to(run, home):
    joined = "select title, stage, happened_on, note from applications join jobs using (job_key)"
    assert published_rows(home, f"{joined} order by title, step_number") == [
        ("Analytics Engineer", "applied", date(2026, 1, 20), None),
        ("Analytics Engineer", "rejected", None, None),
        ("ETL Developer", "applied", date(2026, 2, 2), None),
        ("ETL Developer", "interview", None, "Met Ana"),
    ]
    assert listed(run)[TRACKED]["stage"] == "interview"
    assert [job["company"] for job in listed(run, "--marked", "saved").values()] == ["Fernway"]


def test_importing_again_adds_only_what_is_new(run, home):
    archive = Archive(home.archive)
    assert import_tracker(archive, home.root) == ["Statuses that name no stage: 'Hmm'."]
    assert "1 step added" in import_tracker(archive, home.root, TRACKER.replace("Phone screen", "Offer"))[0]
    assert len(import_tracker(archive, home.root)) == 1
    assert listed(run)[TRACKED]["stage"] == "offer"
    run("mark", TRACKED, "none")
    import_tracker(archive, home.root)
    assert listed(run)[TRACKED]["stage"] is None


@pytest.mark.parametrize(
    ("status", "meaning"),
    [
        ("Rejected after interview", "rejected"),
        ("Offer declined", "withdrawn"),
        ("No offer", "rejected"),
        ("Not applied", "saved"),
        ("Vorstellungsgespräch", "interview"),
        ("No response", "applied"),
        ("Applied, no interview yet", "applied"),
        ("Closed", None),
    ],
)
def test_statuses(status, meaning):
    assert meaning_of(status) == meaning


def test_stages_dates_and_notes(run, home):
    run("mark", DBT, "applied", "--on", str(ago(30)), "--note", "Referred")
    run("mark", DBT, "applied", "--note", "Wrote again")
    assert "silent 30d" in run("applications").stdout
    for days in (9, 3):
        run("mark", DBT, "interview", "--on", str(ago(days)))
    run("mark", DBT, "applied", "--on", str(ago(31)))
    run("mark", DBT, "rejected", "--on", "yesterday")
    assert "3 applied → 2 interview → 0 offer (2 rejected)" in run("applications").stdout
    run("mark", DBT, "applied")
    assert steps(home) == [
        ("applied", ago(31), "Referred\nWrote again"),
        *(("interview", ago(days), "") for days in (9, 3)),
        ("rejected", ago(1), ""),
        ("applied", TODAY, ""),
    ]


def test_a_note_goes_to_the_interview_that_is_to_come(run, home):
    run("mark", DBT, "interview", "--on", str(ago(-3)))
    run("mark", DBT, "interview", "--note", "Bring a pen")
    assert steps(home) == [("interview", ago(-3), "Bring a pen")]
    assert "in 3d" in run("applications").stdout


def test_hiding_and_showing_again_keep_an_application_and_none_takes_it_away(run, home):
    run("mark", DBT, "interview", "--note", "With Ana")
    run("mark", DBT, "hidden")
    assert (DBT in listed(run), "With Ana" in run("applications").stdout) == (False, True)
    run("mark", DBT, "none")
    assert listed(run)[DBT]["stage"] == "interview"
    assert "With Ana" in run("mark", DBT, "none").stdout
    assert (listed(run)[DBT]["mark"], steps(home)) == (None, [])


def test_a_plain_applied_mark_is_a_step(home):
    for name in ("applied", "applied", "hidden"):
        set_mark(Archive(home.archive), DBT, name, Seen(at(0)))
    assert steps(home) == [("applied", at(0).date(), "")]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["applied", "--on", "3/4/26"], "not a date"),
        (["offer", "--on", "2999-01-01"], "still to come"),
        (["saved", "--note", "x"], "go with a stage"),
    ],
)
def test_mistakes(run, words, cause):
    with pytest.raises(UsageError, match=cause):
        run("mark", DBT, *words)


def test_a_step_before_its_application_is_a_warning(run, home):
    run("mark", DBT, "applied")
    run("mark", DBT, "interview", "--on", "yesterday")
    connection = duckdb.connect().execute((RULES_FOLDER / "references.sql").read_text())
    load_steps(connection, Archive(home.archive))
    assert [fault.subject for fault in steps_out_of_order(connection)] == [DBT]


def test_the_workbook_has_a_step_at_once_and_its_note_as_text(run, home):
    run("mark", DBT, "applied", "--note", "=1+1")
    export_to(home, str(path := home.root / "jobs.xlsx"), timezone="UTC")
    _, _, stage, day, note, *_ = openpyxl.load_workbook(path)["Applications"][2]
    assert (stage.value, day.value.date(), note.value, note.data_type) == ("applied", TODAY, "=1+1", "s")
