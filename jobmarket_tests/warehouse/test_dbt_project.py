"""dbt's unit tests pass, its data tests can fail, and what is documented is what is there."""

import pytest

from jobmarket.archive import Archive
from jobmarket.ingest.demo import simulated_answers
from jobmarket.ingest.recordings import archive_answers
from jobmarket.simulation import Market, MarketPlan
from jobmarket.sources import ARCHIVED_SOURCES


@pytest.fixture
def built(builder, tmp_path):
    archive = Archive(tmp_path)
    archive_answers(archive, simulated_answers(Market(MarketPlan(days=2, companies=3)), range(2)))
    builder.build(archive)
    return builder


def test_unit_tests_pass_and_marts_are_documented(built):
    result = built.dbt("test", "--select", "test_type:unit")
    assert result.success, [test.message for test in result.result]
    assert len(result.result) >= 4
    for node in built.manifest.nodes.values():
        if node.resource_type == "model" and node.fqn[1] == "marts":
            columns = [name for name, *_ in built.rows(f"describe {node.name}")]
            assert sorted(columns) == sorted(node.columns), node.name
            assert all(column.description for column in node.columns.values()), node.name


def test_every_data_test_can_fail(built):
    with built.connect() as connection:
        connection.execute("delete from intermediate.int_read_postings where source = 'lever'")
        connection.execute("update intermediate.int_spells set ended_at = '2000-01-01'")
        connection.execute(
            "insert into intermediate.int_facts (content_id, has_failed, role, countries, sentence_hashes) "
            "select range, true, if(range < 5000, 'data_engineer', null), "
            "if(range < 9000, ['US'], []), range(9) "
            "from range(30000)"
        )
        for empty_table in ("repository_history", "survival_curves"):
            connection.execute(f"insert into {empty_table} default values")
        for source in ARCHIVED_SOURCES:
            connection.execute("insert into raw.records values (?, 1, 1, '{}')", [source])
        tables = connection.sql("select schema_name || '.' || table_name from duckdb_tables()").fetchall()
        for (table,) in tables:
            connection.execute(f"insert into {table} from {table}")
    result = built.dbt("test", "--select", "test_type:data")
    assert len(result.result) > 10
    assert [test.node.name for test in result.result if test.status not in ("fail", "warn")] == []
