"""One query's rows, and every table at once."""

import csv

import openpyxl
import pyarrow.parquet as pq
import pytest

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.outputs.exports import export_to, folders
from jobmarket_tests.builds import published_rows
from jobmarket_tests.outputs.test_exports import copy_published, exported

ODD_ROWS = """
    select 1.5 as "=a""b", '=1+1' as "{x}", [1, 2] as list, {'a': 1} as struct, date '2026-01-02' as day,
        timestamptz '2026-01-02 10:00:00+02' as moment, count(*) > 0 as list
    from jobs; -- done
"""


@pytest.fixture
def home(home, demo_home):
    return copy_published(demo_home, home)


def test_a_query_of_any_types_fills_each_kind_of_file(home):
    with exported(home, "a.csv", sql=ODD_ROWS).open(encoding="utf-8-sig") as file:
        headings, row = csv.reader(file)
    assert (headings[0], len(headings)) == ("'=a\"b", 8)
    assert row == ["1.5", "'=1+1", "1; 2", "{'a': 1}", "2026-01-02", "2026-01-02 08:00:00", "true", "true"]
    assert pq.read_table(exported(home, "a.parquet", sql=ODD_ROWS))["list"].to_pylist() == [[1, 2]]
    headings, row = openpyxl.load_workbook(exported(home, "a.xlsx", sql=ODD_ROWS)).active.rows
    assert [cell.value for cell in row[:3]] == [1.5, "=1+1", "1; 2"]
    assert not any(cell.data_type == "f" for cell in headings + row)


@pytest.mark.parametrize(
    ("target", "options", "cause"),
    [
        ("a.csv", {"sql": "select titel from jobs"}, "titel"),
        ("a.csv", {"sql": "selec 1"}, "cannot be run"),
        ("a.csv", {"sql": ""}, "one SELECT"),
        ("a.csv", {"sql": "select 1; select 2"}, "one SELECT"),
        ("a.csv", {"sql": "delete from jobs"}, "one SELECT"),
        ("a.csv", {"sql": "from jobs", "table": "jobs"}, "not both"),
        ("tables/", {"sql": "from jobs"}, "--sql goes with"),
    ],
)
def test_a_bad_query_is_refused(home, target, options, cause):
    with pytest.raises(UsageError, match=cause):
        exported(home, target, **options)
    assert list(home.published_database.parent.iterdir()) == [home.published_database]


def test_a_folder_gets_every_table_or_stays_as_it_was(home, tmp_path, monkeypatch):
    export_to(home, f"{tmp_path}/tables/", timezone="UTC")
    files = {file: file.stat().st_ino for file in (tmp_path / "tables").iterdir()}
    assert {file.stem: [(pq.read_metadata(file).num_rows,)] for file in files} == {
        table: published_rows(home, f"select count(*) from {table}")
        for (table,) in published_rows(home, "show tables")
    }

    def fill_the_disk(published, mart, path):
        path.touch()
        if mart.name == "roles":
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(folders, "write_parquet", fill_the_disk)
    with pytest.raises(JobmarketError, match="No space left"):
        export_to(home, f"{tmp_path}/tables/", timezone="UTC")
    assert {file: file.stat().st_ino for file in (tmp_path / "tables").iterdir()} == files
