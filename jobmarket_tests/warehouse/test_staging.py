"""The second half of the source contract: each source's fixture comes out of dbt as it says it should."""

import pytest

from jobmarket.archive import Archive
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import Settings
from jobmarket.sources import SOURCES
from jobmarket.sql import query
from jobmarket_tests.browsers import without_starting_browsers
from jobmarket_tests.sources.rounds import load_fixture, loopback_settings
from jobmarket_tests.sources.server import Server


@pytest.fixture(scope="module")
def warehouse(builder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("staging")
    archive, sources = Archive(folder / "archive"), {}
    for name in SOURCES:
        with Server(load_fixture(name)["routes"]) as server, without_starting_browsers():
            table = load_fixture(name)["settings"] | loopback_settings(name, server.url)
            sources[name] = SOURCES[name].settings_type(**table)
            fetch_round(archive, {name: sources[name]}, "run")
    builder.build(archive, Settings(sources=sources))
    with builder.keep(folder) as connection:
        yield connection


@pytest.mark.parametrize("name", [name for name, kind in SOURCES.items() if kind.has_postings])
def test_a_fixture_becomes_its_postings(warehouse, name):
    found = {row["source_id"]: row for row in query(warehouse, "from postings where source = ?", name)}
    expected = load_fixture(name)["postings"]
    assert sorted(found) == sorted(posting["source_id"] for posting in expected)
    for posting in expected:
        row = found[posting["source_id"]]
        assert {field: row[field] for field in posting} == posting
        assert row["posted_at"]
        assert row["source_title"] == posting.get("source_title", SOURCES[name].title)
        assert "<" not in (row["description"] or "")
    assert any(row["description"] for row in found.values())
