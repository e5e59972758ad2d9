import os
import shutil

import duckdb
import pytest

from jobmarket.archive import Shelf
from jobmarket.errors import JobmarketError
from jobmarket.observations import BoardRules, FeedKind
from jobmarket.settings import Settings
from jobmarket.sources import SOURCES
from jobmarket.warehouse import preparing, stamp
from jobmarket.warehouse.database import recovering
from jobmarket.warehouse.loading import SourceLoader
from jobmarket.warehouse.references import contradictions, load_references, missing_rates
from jobmarket_tests.answers import archive_of, greenhouse


def prepare(path):
    archive = archive_of(path.parent.parent / "archive", [("greenhouse", "acme", 0, greenhouse([1]))])
    preparing.prepare(path, archive, Settings())


def is_kept_after(home, mishap):
    prepare(home.warehouse)
    change(home.warehouse, "create table witness (id int)")
    mishap()
    prepare(home.warehouse)
    assert change(home.warehouse, "select count(*) from raw_greenhouse.records") == [(1,)]
    return bool(change(home.warehouse, "from duckdb_tables() where table_name = 'witness'"))


def change(path, sql):
    with duckdb.connect(path) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("mishap", "is_kept"),
    [
        pytest.param(lambda path: None, True, id="none"),
        pytest.param(lambda path: path.unlink(), False, id="deleted"),
        pytest.param(lambda path: path.write_bytes(b"rot" * 9000), False, id="no database"),
        pytest.param(lambda path: change(path, "drop table raw.stamp"), False, id="half loaded"),
    ],
)
def test_a_warehouse_that_cannot_be_built_upon_is_started_afresh(home, mishap, is_kept):
    assert is_kept_after(home, lambda: mishap(home.warehouse)) == is_kept


@pytest.mark.parametrize(
    ("file", "addition", "is_kept"),
    [
        ("models/_columns.md", "\n", True),
        ("models/marts/core/jobs.yml", "# Reworded.\n", True),
        ("models/intermediate/history/int_records.sql", "\n-- A comment.\n", True),
        ("models/intermediate/history/int_records.sql", "where true\n", False),
        ("macros/values.sql", "{% macro new() %}{% endmacro %}\n", False),
    ],
)
def test_only_a_change_of_code_costs_the_warehouse(home, tmp_path, monkeypatch, file, addition, is_kept):
    project = shutil.copytree(
        stamp.DBT_PROJECT, tmp_path / "project", ignore=shutil.ignore_patterns("target")
    )
    monkeypatch.setattr(stamp, "DBT_PROJECT", project)
    for module in (stamp, preparing):
        monkeypatch.setattr(
            module, "current_stamp", getattr(stamp.current_stamp, "__wrapped__", stamp.current_stamp)
        )
    edited = (project / file).read_text() + addition
    assert is_kept_after(home, lambda: (project / file).write_text(edited)) == is_kept


def test_a_change_to_a_boards_rules_costs_the_warehouse(home, monkeypatch):
    window = BoardRules(FeedKind.WINDOW)
    assert not is_kept_after(
        home, lambda: monkeypatch.setattr(SOURCES["greenhouse"], "rules", lambda _: window)
    )


def test_the_checks_of_the_settings_and_the_rates(home):
    prepare(home.warehouse)
    torn = Settings(
        currency="VND", watch={"favourite_companies": ["Acme"], "blocked_companies": ["ACME Inc"]}
    )
    with duckdb.connect(home.warehouse) as connection:
        assert contradictions(connection) == missing_rates(connection) == []
        load_references(connection, torn)
        assert [fault.subject for fault in contradictions(connection) + missing_rates(connection)] == [
            "acme",
            "VND",
        ]


def test_a_damaged_block_discards_the_warehouse_and_another_error_does_not(home):
    home.warehouse.parent.mkdir(parents=True)
    change(home.warehouse, "create table noise as select hash(range) as value from range(500000)")
    with pytest.raises(duckdb.CatalogException), recovering(home.warehouse):
        change(home.warehouse, "from nothing")
    with home.warehouse.open("r+b") as file:
        file.seek(home.warehouse.stat().st_size // 2)
        file.write(b"rot")
    with pytest.raises(JobmarketError, match="corrupt"), recovering(home.warehouse):
        change(home.warehouse, "select sum(value) from noise")
    assert not home.warehouse.exists()


def test_rot_is_found_a_part_at_a_time_and_what_the_file_held_is_stored_again(home, monkeypatch):
    def damaged(*, in_turn):
        with duckdb.connect(home.warehouse) as connection, SourceLoader(connection, "greenhouse") as loader:
            loader.load(archive, Settings())
            loader.check_for_rot(archive, in_turn=in_turn)
            return len(loader.damaged)

    for day in range(3):
        archive = archive_of(home.archive, [("greenhouse", "acme", day, greenhouse(range(day + 1)))])
        preparing.prepare(home.warehouse, archive, Settings())
        damaged(in_turn=False)
    rotten = next(
        s for s in archive.segments(Shelf.RECORDS, "greenhouse") if s.read()["source_id"][0].as_py() == "2"
    )
    before, content = rotten.path.stat(), rotten.path.read_bytes()
    rotten.path.write_bytes(content.replace(b"parquet-cpp", b"parquet-rot"))
    os.utime(rotten.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    monkeypatch.setattr("jobmarket.warehouse.loading.FEWEST_BYTES_CHECKED", 1)
    assert damaged(in_turn=False) == 0
    found = [damaged(in_turn=True) for _ in range(7)]
    assert (found[0], found[-1]) == (0, 1)
    assert found == sorted(found)
    archive_of(home.archive, [("greenhouse", "acme", 9, greenhouse(range(4)))])
    assert sum(map(len, archive.scan(Shelf.RECORDS, "greenhouse", ["record_hash"]))) == 4
