from datetime import timedelta

import dagster as dg
import pytest

from jobmarket.archive import Archive
from jobmarket.defs.factory import build_definitions
from jobmarket.defs.resources import HomeResource
from jobmarket.home import Home
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import load_settings
from jobmarket.sources import ARCHIVED_SOURCES
from jobmarket_tests.builds import write_settings
from jobmarket_tests.sources.rounds import load_fixture
from jobmarket_tests.sources.server import Server


@pytest.fixture(scope="module")
def definitions():
    return build_definitions(Home.locate())


def test_every_asset_is_described_checked_has_a_freshness_policy_and_leads_to_an_output(definitions):
    dg.Definitions.validate_loadable(definitions)
    graph = definitions.resolve_asset_graph()
    for spec in definitions.resolve_all_asset_specs():
        assert spec.description, spec.key
        assert spec.freshness_policy.warn_window.to_timedelta() == timedelta(hours=24), spec.key
        assert graph.get(spec.key).check_keys, spec.key
    assert all(graph.get_check_spec(key).description for key in graph.asset_check_keys)
    assert dg.AssetSelection.groups("outputs").upstream().resolve(graph) == graph.get_all_asset_keys()
    assert {"remoteok_not_empty", "hackernews_high_water_mark"} < {key.name for key in graph.asset_check_keys}


def test_each_source_has_a_lane_of_its_own(definitions):
    graph = definitions.resolve_asset_graph()

    def upstream(key):
        return {each.to_user_string() for each in dg.AssetSelection.assets(key).upstream().resolve(graph)}

    staging = "staging/stg_greenhouse__postings"
    assert upstream(staging) == {"archive/greenhouse", "raw/greenhouse", staging}
    assert upstream("raw/settings") == {"raw/settings"}
    assert {f"raw/{name}" for name in ARCHIVED_SOURCES} < upstream("postings")


def test_the_groups_read_left_to_right(definitions):
    order = ["sources", "raw", "staging", "history", "enrichment", "survival", "marts", "outputs"]
    graph = definitions.resolve_asset_graph()
    for node in graph.asset_nodes:
        for parent in node.parent_keys:
            assert order.index(graph.get(parent).group_name) <= order.index(node.group_name), node.key


def test_the_schedule_and_the_sensors_are_on(definitions):
    automations = [*definitions.schedules, *definitions.sensors]
    assert {
        "every_morning",
        "every_noon",
        "watched_postings",
        "alerts",
        "hackernews_news",
        "remoteok_news",
    } <= {a.name for a in automations}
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
