import duckdb
import pytest

from jobmarket.errors import JobmarketError
from jobmarket.warehouse.database import discarding_if_corrupt, prepare


def change(path, sql):
    with duckdb.connect(path) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize(
    ("mishap", "rows_left"),
    [
        pytest.param(lambda path: None, 1, id="none"),
        pytest.param(lambda path: path.unlink(), 0, id="deleted"),
        pytest.param(lambda path: path.write_bytes(b"rot" * 9000), 0, id="no database"),
        pytest.param(lambda path: change(path, "update raw.stamp set stamp = 'old'"), 0, id="other rules"),
    ],
)
def test_a_warehouse_that_cannot_be_built_upon_is_started_afresh(home, mishap, rows_left):
    prepare(home.warehouse)
    change(home.warehouse, "insert into raw.loaded_files values ('a file', 1)")
    mishap(home.warehouse)
    prepare(home.warehouse)
    assert change(home.warehouse, "select count(*) from raw.loaded_files") == [(rows_left,)]


def test_a_damaged_block_discards_the_warehouse_and_another_error_does_not(home):
    prepare(home.warehouse)
    change(home.warehouse, "create table noise as select hash(range) as value from range(500000)")
    with pytest.raises(duckdb.CatalogException), discarding_if_corrupt(home.warehouse):
        change(home.warehouse, "from nothing")
    with home.warehouse.open("r+b") as file:
        file.seek(home.warehouse.stat().st_size // 2)
        file.write(b"rot")
    with pytest.raises(JobmarketError, match="corrupt"), discarding_if_corrupt(home.warehouse):
        change(home.warehouse, "select sum(value) from noise")
    assert not home.warehouse.exists()
