import json
import time

import dagster as dg
import pytest

from jobmarket.defs.assets.outputs import report
from jobmarket.defs.resources import HomeResource
from jobmarket.outputs.messages import address_id
from jobmarket.runtime.faults import Findings, Graph, tell_faults
from jobmarket.settings import load_settings
from jobmarket_tests.builds import write_settings
from jobmarket_tests.sources.server import Server

errors = []


@dg.asset(key=["published", "database"])
def database():
    if errors:
        raise errors.pop()


@pytest.fixture
def instance(home):
    home.root.mkdir()
    return dg.DagsterInstance.ephemeral()


def test_failed_runs_and_stale_assets_are_faults_until_they_mend(home, instance):
    def faults(hours_from_now=0):
        found = Findings.read(home, instance).faults(
            Graph.of([database]), time.time() + hours_from_now * 3600
        )
        return {fault.subject: fault.message for fault in found}

    errors.append(OSError("disk full"))
    dg.materialize([database], instance=instance, raise_on_error=False)
    assert faults() == {"the last run (published__database)": "it failed: OSError: disk full"}
    dg.materialize([database], instance=instance)
    assert faults(35) == {}
    assert faults(37) == {"stale assets": "not materialized for 36 hours: published/database"}


def test_what_format_1_told_ends_only_on_evidence(home, instance):
    with Server({"/alerts": {}}) as server:
        write_settings(home, f'[alerts]\nurls = ["{server.url.replace("http", "json")}/alerts"]')
        told = {
            address_id(load_settings(home).alerts.urls[0]): ["the last run", "lever_fetched_whole (acme)"]
        }
        home.announced_faults.write_text(json.dumps(told))
        tell_faults(home, instance, Graph.of([database]))
        assert server.posts == []
        dg.materialize([database], instance=instance)
        tell_faults(home, instance, Graph.of([database]))
    assert [json.loads(post)["message"] for post in server.posts] == ["Recovered: the last run"]


def test_a_heavy_report_warns(demo_home, monkeypatch):
    monkeypatch.setattr("jobmarket.defs.assets.outputs.HEAVY_REPORT_MEGABYTES", 0.1)
    _, check = report(HomeResource(root=str(demo_home.root)))
    assert (check.passed, check.severity) == (False, dg.AssetCheckSeverity.WARN)


def test_a_check_that_crashes_is_a_fault_until_it_gives_a_result(home, instance):
    @dg.asset_check(asset=database)
    def sound():
        return dg.AssetCheckResult(passed=1 / divisor > 0)

    subjects = []
    for divisor in (0, 1):  # noqa: B007
        dg.materialize([database, sound], instance=instance, raise_on_error=False)
        faults = Findings.read(home, instance).faults(Graph.of([database, sound]), time.time())
        subjects.append([fault.subject for fault in faults])
    assert subjects == [["the last run (published__database_sound)"], []]
