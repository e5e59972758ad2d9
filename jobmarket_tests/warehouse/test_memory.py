"""Long texts, which DuckDB would hold 2,048 at a time."""

import json
import random

import duckdb
import pytest

from jobmarket.errors import JobmarketError
from jobmarket.settings import Settings
from jobmarket.warehouse.database import recovering, tune
from jobmarket.warehouse.mending import LARGEST_RECORD_BYTES, mend_record
from jobmarket.warehouse.preparing import discard, prepare
from jobmarket_tests.answers import archive_of, greenhouse, greenhouse_job


def test_an_archive_of_long_texts_can_be_rebuilt(builder, tmp_path):
    def jobs(numbers, kilobytes):
        # Markup, so that it is not extraction that takes the time.
        noise = (random.Random(number).randbytes(500 * kilobytes).hex() for number in numbers)
        return [
            greenhouse_job(number, content=f"&lt;p title='{text}'&gt;Job {number}.&lt;/p&gt;")
            for number, text in zip(numbers, noise, strict=True)
        ]

    huge = greenhouse_job(1, content="Job 1." + "&lt;br&gt;" * 5_000_000)
    boards = [jobs(range(1100), 30), jobs(range(1100, 2200), 30), jobs(range(100), 200), [huge]]
    builder.build(
        archive_of(tmp_path, [("greenhouse", f"b{n}", n, greenhouse(b)) for n, b in enumerate(boards)])
    )
    assert builder.rows("select count(*) from postings where description like 'Job %'") == [(2301,)]


def test_running_out_of_memory_doubles_the_limit(builder, tmp_path):
    def limit():
        with builder.connect() as connection:
            tune(connection)
            return connection.sql("select parse_formatted_bytes(current_setting('memory_limit'))").fetchall()[
                0
            ][0]

    discard(builder.home.warehouse)
    prepare(builder.home.warehouse, archive_of(tmp_path, []), Settings())
    before = limit()
    with pytest.raises(JobmarketError, match="twice as much"), recovering(builder.home.warehouse):
        duckdb.connect(config={"memory_limit": "20MB"}).sql(
            "select list(range) from range(1e8::int)"
        ).fetchall()
    assert limit() == pytest.approx(2 * before, rel=0.1)


@pytest.mark.parametrize(
    "record", [{"a": "x" * 10**6}, {"a": ["x"] * 10**6}, {str(n): n for n in range(10**5)}]
)
def test_a_record_of_any_shape_is_cut_to_size(record):
    mended = mend_record(json.dumps({"id": 1} | record).encode())
    assert len(mended) <= LARGEST_RECORD_BYTES
    assert json.loads(mended)["id"] == 1
