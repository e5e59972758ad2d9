"""Two ways for tests to build a warehouse: quickly in this process, or as a user does."""

import base64
import gzip
import json
import os
import re
import shutil
import subprocess
from contextlib import suppress
from unittest import mock

import duckdb

from jobmarket.home import Home
from jobmarket.outputs.published import open_published
from jobmarket.settings import Settings
from jobmarket.warehouse.database import DUCKDB_CONFIG
from jobmarket.warehouse.dbt_project import SCRIPTS, dbt_environment
from jobmarket.warehouse.loading import SourceLoader
from jobmarket.warehouse.preparing import discard, prepare
from jobmarket.warehouse.publishing import publish
from jobmarket.warehouse.references import load_profile, load_references, load_steps
from jobmarket.warehouse.stamp import DBT_PROJECT

# Marts that depend on the evidence alone, whatever order it came in.
HISTORY_TABLES = ["postings", "posting_history", "posting_spells", "fetches", "hn_stories", "boards"]


class Builder:
    """Loads an archive and runs dbt in this process, parsing the project only once."""

    def __init__(self, home):
        self.home = home
        self.manifest = None
        target = str(home.dbt / "target")
        self.environment = dbt_environment(home, DBT_PROJECT) | {
            "DBT_TARGET_PATH": target,
            "DBT_LOG_PATH": target,
        }

    def dbt(self, *arguments):
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        with mock.patch.dict(os.environ, self.environment):
            self.manifest = self.manifest or dbtRunner().invoke(["parse", "--quiet"]).result
            result = dbtRunner(self.manifest).invoke([*arguments, "--quiet", "--no-write-json"])
        # dbt-duckdb keeps its connection for the life of the process.
        if DuckDBConnectionManager._ENV:
            DuckDBConnectionManager._ENV.close()
        DuckDBConnectionManager.close_all_connections()
        return result

    def connect(self):
        return duckdb.connect(self.home.warehouse, config=DUCKDB_CONFIG)

    def build(self, archive, settings=None, *, afresh=True):
        settings = settings or Settings()
        if afresh:
            discard(self.home.warehouse)
        prepare(self.home.warehouse, archive, settings)
        with self.connect() as connection:
            for source in [] if afresh else archive.sources():
                with SourceLoader(connection, source) as loader:
                    loader.load(archive, settings)
            load_references(connection, settings)
            load_profile(connection, settings, self.home.root)
            load_steps(connection, archive)
        # Those who build step by step also build afresh, which runs the tests.
        result = self.dbt("build", "--exclude-resource-type", "unit_test" if afresh else "unit_test test")
        assert result.success, result.exception or "\n".join(
            r.message for r in result.result if r.status in ("error", "fail")
        )

    def rows(self, sql):
        with self.connect() as connection:
            return connection.sql(sql).fetchall()

    def history(self):
        tables = [*HISTORY_TABLES, "snapshots.postings_snapshot"]
        return {table: self.rows(f"from {table} order by all") for table in tables}

    def publish(self, folder):
        marts = [
            node.to_dict()
            for node in self.manifest.nodes.values()
            if node.resource_type == "model" and node.fqn[1] == "marts"
        ]
        target = folder / "jobmarket.duckdb"
        publish(self.connect(), marts, [], target)
        return target

    def keep(self, folder):
        """A connection to a copy of the warehouse, which later builds leave alone."""
        return duckdb.connect(shutil.copy(self.home.warehouse, folder))


def share_parsed_project(home):
    """With the session's default home, since parsing takes longer than most runs."""
    home.root.mkdir(parents=True, exist_ok=True)
    Home.locate().dbt.mkdir(exist_ok=True)
    with suppress(FileExistsError):
        home.dbt.symlink_to(Home.locate().dbt)


def jobmarket(command, home, *arguments, **environment):
    """Run the installed command as cron would: no activated environment, outside the checkout."""
    share_parsed_project(home)
    return subprocess.run(
        [SCRIPTS / "jobmarket", command, "--home", home.root, *arguments],
        env=os.environ | {"PATH": os.defpath, "COLUMNS": "200"} | environment,
        cwd=home.root.parent,
        capture_output=True,
        text=True,
    )


def published_rows(home, sql):
    with open_published(home.published_database) as published:
        return published.sql(sql).fetchall()


def published_history(home):
    return {table: published_rows(home, f"from {table} order by all") for table in HISTORY_TABLES}


def report_postings(path):
    packed = re.search(r'"postings":"([^"]*)"', path.read_text(encoding="utf-8"))[1]
    names, rows, _ = json.loads(gzip.decompress(base64.b64decode(packed)))
    return [dict(zip(names, row, strict=True)) for row in rows]


def write_settings(home, text):
    home.root.mkdir(parents=True, exist_ok=True)
    home.settings_file.write_text(text)


def recorded_day_settings(url):
    ashby_boards = ["alan", "anara", "backmarket", "deepl", "n8n", "notion", "ramp", "supabase", "zapier"]
    tables = {
        "greenhouse": 'boards = ["stripe"]',
        "lever": 'boards = ["matchgroup"]',
        "ashby": f"boards = {ashby_boards}",
        "remoteok": 'tags = ["data"]',
        "hackernews": f'search_url = "{url}"',
    }
    sources = "".join(f'[sources.{name}]\nbase_url = "{url}"\n{keys}\n' for name, keys in tables.items())
    return f'[profile]\nskills = ["SQL", "Python", "dbt", "Airflow", "Spark", "AWS"]\nyears = 3\n{sources}'
