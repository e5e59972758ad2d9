import os
from types import SimpleNamespace

import dagster as dg

from jobmarket.archive import Archive, Shelf
from jobmarket.archive.compaction import MERGED_AT_ONCE, compact
from jobmarket.files import write_whole
from jobmarket.runtime import housekeeping
from jobmarket.runtime.instance import open_instance
from jobmarket_tests.answers import archive_of, greenhouse


def test_old_runs_and_abandoned_drafts_go(home, monkeypatch):
    @dg.asset(check_specs=[dg.AssetCheckSpec("sound", asset="thing")])
    def thing():
        return dg.MaterializeResult(check_results=[dg.AssetCheckResult(passed=True)])

    old, fresh = home.archive / ".draft-1-a.parquet", home.archive / ".draft-2-a.parquet"
    database = home.published_database.with_name(".draft-3-jobmarket.duckdb")
    for draft in (old, fresh, database):
        write_whole(draft, b"half")
    os.utime(old, (0, 0))
    projects = [home.dbt / name for name in "abcde"]
    for age, project in enumerate(projects):
        project.mkdir(parents=True)
        os.utime(project, (9 - age, 9 - age))
    monkeypatch.setattr(housekeeping, "load_project", lambda _: SimpleNamespace(folder=projects[-1]))
    monkeypatch.setattr(housekeeping, "RUNS_KEPT_PER_JOB", 2)
    with open_instance(home) as instance:
        runs = [dg.materialize([thing], instance=instance).dagster_run for _ in range(4)]
        housekeeping.tidy(home, Archive(home.archive), instance)
        kept = {run.run_id for run in runs[2:]}
        assert {run.run_id for run in instance.get_runs()} == kept
    assert {path.stem for path in home.dagster.rglob("*-*.db")} == kept
    assert list(home.root.rglob(".draft-*")) == [fresh]
    assert sorted(path.name for path in home.dbt.iterdir()) == ["a", "b", "e"]


def test_merging_small_files_changes_no_history_even_if_it_is_stopped_half_way(builder, tmp_path):
    for day in range(MERGED_AT_ONCE + 1):
        archive = archive_of(tmp_path, [("greenhouse", "acme", day, greenhouse(range(day, day + 9)))])
    damaged, *parts = archive.segments(Shelf.FETCHES, "greenhouse")
    damaged.path.write_bytes(b"rot")
    builder.build(archive)
    before = builder.history()

    left_behind = parts[3].path.read_bytes()
    compact(archive, "greenhouse")
    assert [len(archive.segments(shelf, "greenhouse")) for shelf in Shelf] == [2, 1, 0]
    assert damaged.path.read_bytes() == b"rot"
    parts[3].path.write_bytes(left_behind)
    for afresh in (False, True):
        builder.build(archive, afresh=afresh)
        assert builder.history() == before
