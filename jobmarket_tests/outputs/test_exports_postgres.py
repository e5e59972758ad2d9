import os
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from jobmarket.errors import JobmarketError, UsageError
from jobmarket.outputs.exports import export_to, postgres
from jobmarket_tests.builds import published_rows
from jobmarket_tests.outputs.test_exports import change, copy_published, empty

# Read now, since the session's first fixture clears such variables.
SERVER = os.environ.get("JOBMARKET_TEST_POSTGRES")


@pytest.fixture
def home(home, demo_home):
    return copy_published(demo_home, home)


@pytest.fixture
def small_home(home):
    kept = {"about", "companies", "roles"}
    tables = {table for (table,) in published_rows(home, "show tables")}
    change(home, ";".join(f"drop table {table}" for table in tables - kept))
    return home


@pytest.fixture
def address():
    if not SERVER:
        pytest.skip("needs a server: set JOBMARKET_TEST_POSTGRES to what `scripts/postgres start` prints")
    name = f"test_{uuid4().hex}"
    with psycopg.connect(SERVER, autocommit=True) as admin:
        admin.execute(f"create database {name}")
        yield urlsplit(SERVER)._replace(path=name).geturl()
        admin.execute(f"drop database {name} with (force)")


@pytest.fixture
def ask(address):
    with psycopg.connect(address, autocommit=True) as connection:
        yield lambda sql: cursor.fetchall() if (cursor := connection.execute(sql)).description else None


def export(home, address):
    return export_to(home, address, timezone="UTC")


def test_every_mart_arrives_whole(home, address, ask):
    change(home, "update postings set title = ?, skills = ?", "a\t\\N\n'ỹ", ['a,"b}', "NULL", None])
    said = export(home, address)
    assert urlsplit(address).password not in said
    for (table,) in published_rows(home, "show tables"):
        assert sorted(ask(f"select * from jobmarket.{table}"), key=repr) == sorted(
            published_rows(home, f"from {table}"), key=repr
        )
    [(on_table, on_column)] = ask(
        "select obj_description(id), col_description(id, 1) from cast('jobmarket.jobs' as regclass) as id"
    )
    assert on_table.startswith("Simulated data")
    assert on_column
    empty(home)
    assert "1 row in" in export(home, address)
    assert ask("select count(*) from jobmarket.postings") == [(0,)]


def test_views_and_other_tables_survive_a_refresh_with_new_columns(small_home, address, ask):
    export(small_home, address)
    ask("create view mine as select * from jobmarket.roles; create table jobmarket.notes as select 1")
    change(small_home, "update roles set label = 'New' || chr(0); alter table roles drop open_jobs")
    change(small_home, "alter table roles add tags varchar[]; update roles set tags = ['a' || chr(0)]")
    change(small_home, "alter table companies alter jobs type double")
    export(small_home, address)
    assert ask("select distinct label, open_jobs from mine") == [("New", None)]
    assert ask("select distinct tags from jobmarket.roles") == [(["a"],)]
    assert ask("select distinct pg_typeof(jobs)::text from jobmarket.companies") == [("double precision",)]
    assert ask("select * from jobmarket.notes") == [(1,)]


def test_a_failure_leaves_the_old_data_whole(small_home, address, ask):
    export(small_home, address)
    before = ask("select * from jobmarket.companies order by 1")
    ask("alter table jobmarket.roles add constraint short check (label != 'Refused')")
    change(small_home, "delete from companies; update roles set label = 'Refused'")
    with pytest.raises(JobmarketError, match="violates check constraint"):
        export(small_home, address)
    assert ask("select * from jobmarket.companies order by 1") == before


def test_a_users_own_table_is_not_replaced(small_home, address, ask):
    ask("create schema jobmarket; create table jobmarket.roles as select 1")
    with pytest.raises(JobmarketError, match=r"jobmarket\.roles exists"):
        export(small_home, address)
    assert ask("select *, to_regclass('jobmarket.about') from jobmarket.roles") == [(1, None)]


def test_exports_at_once_take_turns(small_home, address, ask):
    with ThreadPoolExecutor() as pool:
        list(pool.map(export, [small_home] * 3, [address] * 3))
    assert ask("select count(*) from jobmarket.about") == [(1,)]


def test_a_reader_does_not_block_an_export_and_a_lock_does_not_hang_it(small_home, address, ask, monkeypatch):
    monkeypatch.setattr(postgres, "LOCK_TIMEOUT", "200ms")
    export(small_home, address)
    ask("begin")
    ask("select * from jobmarket.roles")
    export(small_home, address)
    ask("lock jobmarket.roles")
    with pytest.raises(JobmarketError, match="lock timeout"):
        export(small_home, address)


@pytest.mark.parametrize(
    ("login", "kind", "cause"),
    [
        ("postgres:hunter2", JobmarketError, "password authentication failed"),
        ("hunter2:hunter2", JobmarketError, "password authentication failed"),
        ("postgres:hunter2%zz", UsageError, "Cannot read the address"),
    ],
)
def test_no_error_holds_the_password(small_home, address, login, kind, cause):
    with pytest.raises(kind, match=cause) as caught:
        export(small_home, f"postgresql://{login}@{address.partition('@')[2]}")
    assert "hunter2" not in str(caught.value)
    assert caught.value.__context__ is caught.value.__cause__ is None


def test_an_ambiguous_address_is_refused(home):
    with pytest.raises(UsageError, match="write @ as %40"):
        export(home, "postgresql://me:hunter2")


def test_a_missing_driver_names_the_extra(home, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, postgres.__name__)
    with pytest.raises(JobmarketError, match=r"jobmarket\[postgres\]"):
        export(home, "postgresql:///jobs")
