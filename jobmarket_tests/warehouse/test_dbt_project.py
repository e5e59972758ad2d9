"""dbt's unit tests pass, its data tests can fail, and what is documented is what is there."""

import json
import os
import shutil
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from jobmarket.archive import Archive
from jobmarket.ingest.demo import simulated_answers
from jobmarket.ingest.recordings import archive_answers
from jobmarket.simulation import Market, MarketPlan
from jobmarket.sources import ARCHIVED_SOURCES
from jobmarket.warehouse.database import add_text_functions
from jobmarket.warehouse.dbt_project import SCRIPTS
from jobmarket.warehouse.stamp import DBT_PROJECT
from jobmarket_tests.answers import START, archive_of, greenhouse
from jobmarket_tests.builds import write_settings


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
    """Each model becomes a table, with rows that are null, wrong, or there twice."""
    models = [node for node in built.manifest.nodes.values() if node.resource_type in ("model", "snapshot")]
    with built.connect() as connection:
        add_text_functions(connection)
        for number, model in enumerate(models):
            connection.execute(f"create table copy_{number} as from {model.relation_name}")
        for number, model in enumerate(models):
            kind = "view" if model.config.materialized == "view" else "table"
            connection.execute(
                f"drop {kind} {model.relation_name}; "
                f"create table {model.relation_name} as from copy_{number} union all from copy_{number}; "
                f"insert into {model.relation_name} default values"
            )
            texts = [name for name, column in model.columns.items() if column.data_type == "varchar"]
            if texts:
                wrong = ", ".join(f"'wrong {number}' as {name}" for name in texts)
                connection.execute(f"insert into {model.relation_name} by name select {wrong}")
        connection.execute(
            """
            delete from postings where source = 'lever';
            update posting_spells set ended_at = '2000-01-01';
            update boards set unreadable_count = 99;
            insert into intermediate.int_facts (content_id, has_failed, role, countries, sentence_hashes)
            select range, true, if(range < 5000, 'data_engineer', null),
                if(range < 9000, ['US'], []), range(9)
            from range(30000)
            """
        )
    result = built.dbt("test", "--select", "test_type:data")
    assert len(result.result) > len(models)
    assert [test.node.name for test in result.result if test.status not in ("fail", "warn")] == []


def test_plain_dbt_works_in_a_checkout_with_only_the_home_set(home, tmp_path):
    checkout = shutil.copytree(DBT_PROJECT, tmp_path / "checkout", ignore=shutil.ignore_patterns("target"))
    now = (datetime.now(UTC) - START) / timedelta(days=1)
    archive_of(home.archive, [("greenhouse", "acme", now, greenhouse([1])), ("lever", "old", 0, [])])
    write_settings(home, '[sources.greenhouse]\nboards = ["acme"]\n[sources.lever]\nboards = ["old"]')
    environment = {name: os.environ[name] for name in ["PYTHONPATH"] if name in os.environ}

    def dbt(*arguments):
        return subprocess.run(
            [SCRIPTS / "dbt", *arguments],
            cwd=checkout,
            env=environment | {"JOBMARKET_HOME": str(home.root)},
            capture_output=True,
            text=True,
        )

    for command in (["build"], ["docs", "generate", "--no-compile"]):
        result = dbt(*command)
        assert result.returncode == 0, result.stdout
        assert "WARNING" not in result.stdout
    dbt("source", "freshness")
    results = json.loads((checkout / "target" / "sources.json").read_text())["results"]
    assert len(results) == len(ARCHIVED_SOURCES)
    assert {row["unique_id"]: row["status"] for row in results if row["status"] != "pass"} == {
        "source.jobmarket.lever.boards": "error"
    }
    manifest = json.loads((checkout / "target" / "manifest.json").read_text())
    assert all(
        source["description"] and source["source_description"] for source in manifest["sources"].values()
    )
    assert manifest["exposures"]
    assert "doc.jobmarket.__overview__" in manifest["docs"]
    readers = {node["fqn"][1] for node in manifest["nodes"].values() if node["sources"]}
    assert readers == {"staging"}
