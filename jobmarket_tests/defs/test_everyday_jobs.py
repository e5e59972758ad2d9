"""What a Dagster user does, in order, on one home."""

import json
import os
import shutil
from datetime import timedelta

import dagster as dg
import duckdb
import stamina

from jobmarket.defs.factory import build_definitions
from jobmarket.home import Home
from jobmarket.sources import polling
from jobmarket_tests.answers import greenhouse, remoteok
from jobmarket_tests.builds import published_rows
from jobmarket_tests.defs.conftest import failed_checks, made


def told(deployment, instance=None):
    deployment.server.posts.clear()
    deployment.tick("alerts", instance)
    return [line for post in deployment.server.posts for line in json.loads(post)["message"].splitlines()]


def build_job():
    return build_definitions(Home.locate()).resolve_job_def("build")


def test_a_source_alone_is_judged_on_its_own_fetch_even_in_an_empty_home(deployment):
    assert not failed_checks(deployment.materialize("archive/remoteok"))
    deployment.server.routes["/api"] = remoteok([])
    failed = failed_checks(deployment.materialize("archive/remoteok"))
    assert {"remoteok_not_empty", "remoteok_fetched_whole"} <= failed.keys()
    assert failed["remoteok_not_empty"].metadata["reason"].value == "all: the main feed gave no postings"
    assert "Failed: remoteok_not_empty (all): the main feed gave no postings" in told(deployment)


def test_an_instance_that_has_seen_no_run_recovers_nothing(deployment):
    assert told(deployment, dg.DagsterInstance.ephemeral()) == []
    kept = deployment.home.findings.read_bytes()
    deployment.home.findings.unlink()
    assert told(deployment, dg.DagsterInstance.ephemeral()) == []
    deployment.home.findings.write_bytes(kept)
    deployment.server.routes["/api"] = remoteok(range(1, 9))
    deployment.materialize("key:archive/*")
    assert "Recovered: remoteok_not_empty (all)" in told(deployment)


def test_a_part_of_the_dbt_project_publishes_and_shows_its_tables(deployment):
    deployment.materialize("raw/greenhouse")
    result = deployment.materialize('key:"snapshots/postings_snapshot"+')
    assert result.success
    assert published_rows(deployment.home, "select count(*) from postings") == [(10,)]
    tables = {name: metadata for name, metadata in made(result).items() if not name.startswith("published/")}
    assert tables["postings"]["dagster/row_count"].value == 10
    assert tables["snapshots/postings_snapshot"]["dagster/row_count"].value == 10
    for name, metadata in tables.items():
        columns = metadata["dagster/column_schema"].schema.columns
        assert columns, name
        assert "?" not in {column.type for column in columns}, name


def test_a_poll_loads_its_own_source_and_a_build_follows_only_for_a_watched_posting(deployment):
    deployment.server.routes["/api"] = remoteok(range(1, 10))
    assert made(deployment.run("poll_remoteok")).keys() == {"archive/remoteok", "raw/remoteok"}
    assert not deployment.tick("watched_postings").run_requests
    deployment.server.routes["/api"] = remoteok(range(1, 11))
    deployment.server.routes["/api"][-1]["position"] = "Analytics Engineer"
    deployment.run("poll_remoteok")
    assert deployment.tick("watched_postings").run_requests


def test_a_failed_publish_is_resumed_and_only_that_recovers_it(deployment):
    home = deployment.home
    shutil.move(home.published_database, home.root / "aside.duckdb")
    (home.published_database / "in the way").mkdir(parents=True)
    os.environ["JOBMARKET_HOME"] = str(home.root)
    job = dg.reconstructable(build_job)
    with dg.execute_job(job, deployment.instance) as failed:
        assert not failed.success
    [alert] = told(deployment)
    assert alert.startswith("Failed: the last run (publish): it failed: IsADirectoryError")

    shutil.rmtree(home.published_database)
    shutil.move(home.root / "aside.duckdb", home.published_database)
    assert deployment.materialize("published/report").success
    assert told(deployment) == []

    resuming = dg.ReexecutionOptions.from_failure(failed.run_id, deployment.instance)
    inherited = deployment.instance.get_run_by_id(failed.run_id).tags
    with dg.execute_job(job, deployment.instance, tags=inherited, reexecution_options=resuming) as resumed:
        assert resumed.success
        assert "postings" not in made(resumed)
    assert told(deployment) == ["Recovered: the last run (publish)"]
    assert published_rows(home, "select count(*) from postings") == [(12,)]
    assert not deployment.tick("watched_postings").run_requests


def test_a_failed_blocking_check_holds_publishing_back_until_it_passes(deployment):
    with duckdb.connect(deployment.home.warehouse) as warehouse:
        warehouse.execute("insert into intermediate.int_jobs from intermediate.int_jobs")
    assert "is_key_job_skills_job_key__skill" in failed_checks(deployment.materialize("job_skills"))
    assert not deployment.materialize("published/database").success
    assert any("these checks fail: is_key_job_skills" in line for line in told(deployment))
    assert deployment.materialize('key:"intermediate/int_jobs" or key:job_skills or key:"*/database"').success
    assert all(line.startswith("Recovered") for line in told(deployment))


def test_a_board_that_failed_is_asked_again_later_and_a_build_follows(deployment, monkeypatch):
    server = deployment.server
    server.routes["/v1/boards/acme/jobs"] = (503, {}, "")
    with stamina.set_testing(True):
        deployment.materialize("archive/greenhouse")
    assert not deployment.tick("failed_boards").run_requests

    monkeypatch.setattr(polling, "RETRY_AFTER", [timedelta()])
    [request] = deployment.tick("failed_boards").run_requests
    assert {key.to_user_string() for key in request.asset_selection} == {
        "archive/greenhouse",
        "raw/greenhouse",
    }
    server.routes["/v1/boards/acme/jobs"] = greenhouse([1, 2, 3])
    server.requests.clear()
    result = deployment.run("retry")
    assert [path.partition("?")[0] for path in server.requests] == ["/v1/boards/acme/jobs"]
    assert not deployment.tick("failed_boards").run_requests
    assert [each.run_key for each in deployment.tick("watched_postings").run_requests] == [result.run_id]


def test_a_mistake_in_the_settings_is_told_with_its_cause(deployment):
    settings_file = deployment.home.settings_file
    sound = settings_file.read_text()
    for mistake in ("[sources.levr]", "boards = [oops"):
        settings_file.write_text(f"{sound}\n{mistake}")
        # As a run's process does, and a web UI that is started now.
        del deployment.definitions
        assert not deployment.materialize("archive/remoteok").success
        alerts = told(deployment)
        assert len(alerts) == 2
        assert all("jobmarket.toml" in alert for alert in alerts)
        settings_file.write_text(sound)
        assert told(deployment) == ["Recovered: the settings"]
        deployment.materialize("archive/remoteok")
        assert told(deployment) == ["Recovered: the last run (fetch)"]
