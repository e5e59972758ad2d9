from datetime import UTC, datetime, timedelta

import dagster as dg
import pytest

from jobmarket.archive import Archive
from jobmarket.defs.assets.raw import PUBLISHED
from jobmarket.defs.factory import build_definitions
from jobmarket.defs.resources import HomeResource
from jobmarket.home import Home
from jobmarket.ingest.rounds import fetch_round
from jobmarket.runtime.faults import current_faults
from jobmarket.settings import load_settings
from jobmarket_tests.builds import write_settings
from jobmarket_tests.sources.rounds import load_fixture
from jobmarket_tests.sources.server import Server


@pytest.fixture(scope="module")
def definitions(tmp_path_factory):
    return build_definitions(Home(tmp_path_factory.mktemp("definitions")))


def test_every_asset_is_described_has_a_freshness_policy_and_leads_to_the_published_copy(definitions):
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    for spec in definitions.resolve_all_asset_specs():
        assert spec.description, spec.key
        assert spec.freshness_policy.warn_window.to_timedelta() == timedelta(hours=24), spec.key
    upstream = dg.AssetSelection.groups("outputs").upstream().resolve(graph)
    downstream = dg.AssetSelection.groups("sources").downstream().resolve(graph)
    assert PUBLISHED in downstream
    assert upstream == downstream == graph.get_all_asset_keys()
    assert {"remoteok_not_empty", "hackernews_high_water_mark"} < {key.name for key in graph.asset_check_keys}


def test_the_schedule_and_the_sensors_are_on(definitions):
    automations = [*definitions.schedules, *definitions.sensors]
    assert {"every_morning", "alerts", "hackernews_news", "remoteok_news"} <= {a.name for a in automations}
    assert {automation.default_status.value for automation in automations} == {"RUNNING"}


@pytest.mark.parametrize("source", ["hackernews", "remoteok"])
def test_a_sensor_asks_for_a_run_and_then_skips_with_a_reason(definitions, home, source):
    def tick():
        context = dg.build_sensor_context(instance=dg.DagsterInstance.ephemeral())
        return definitions.resolve_sensor_def(f"{source}_news")(
            context, home=HomeResource(root=str(home.root))
        )

    with Server(load_fixture(source)["routes"]) as server:
        search = f'search_url = "{server.url}"' if source == "hackernews" else ""
        write_settings(home, f'[sources.{source}]\nbase_url = "{server.url}"\n{search}')
        assert isinstance(tick(), dg.RunRequest)
        fetch_round(Archive(home.archive), load_settings(home).enabled_sources, "run")
        assert "Nothing is new" in tick().skip_message
    write_settings(home, "")
    assert "no longer in the settings" in tick().skip_message


def test_failed_runs_and_stale_assets_are_faults_until_they_mend():
    errors = []

    @dg.asset
    def thing():
        if errors:
            raise errors.pop()

    def faults(hours_from_now=0):
        now = datetime.now(UTC) + timedelta(hours=hours_from_now)
        return {fault.subject: fault.message for fault in current_faults(instance, [thing.key], [], now)}

    instance = dg.DagsterInstance.ephemeral()
    errors.append(OSError("disk full"))
    dg.materialize([thing], instance=instance, raise_on_error=False)
    assert faults() == {"the last run": "it failed: OSError: disk full"}
    dg.materialize([thing], instance=instance)
    assert faults(35) == {}
    assert faults(37) == {"stale assets": "not materialized for 36 hours: thing"}
