from pathlib import Path

import dagster as dg

from jobmarket.files import write_whole
from jobmarket.runtime.instance import event_index_held_open, open_instance


def test_events_are_kept_and_checkpointed_once_the_index_is_let_go(home):
    with open_instance(home) as instance:
        log = Path(instance.event_log_storage.path_for_shard("index") + "-wal")
        with event_index_held_open(instance):
            instance.report_runless_asset_event(dg.AssetMaterialization("jobs"))
            assert log.stat().st_size > 0
        assert not log.exists()
        assert instance.get_latest_materialization_event(dg.AssetKey("jobs"))


def test_an_earlier_default_gives_way_and_the_users_own_choice_stays(home):
    for written, kept in [(1, 2), (5, 5)]:
        write_whole(
            home.dagster / "dagster.yaml", b"concurrency: {runs: {max_concurrent_runs: %d}}" % written
        )
        open_instance(home).dispose()
        assert f"max_concurrent_runs: {kept}" in (home.dagster / "dagster.yaml").read_text()
