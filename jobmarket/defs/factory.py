"""The whole graph for one home. The web UI, the commands and the tests all start here."""

import dagster as dg

from jobmarket.defs.assets.archive import build_source_assets, build_source_checks
from jobmarket.defs.assets.outputs import digest, exports, report
from jobmarket.defs.assets.raw import build_dbt_assets, build_published_asset, build_raw_assets
from jobmarket.defs.freshness import DAILY
from jobmarket.defs.resources import Dbt, HomeResource, Warehouse
from jobmarket.defs.sensors import (
    build_alert_sensor,
    build_daily_schedule,
    build_job,
    build_source_sensor,
    daily_job,
)
from jobmarket.home import Home
from jobmarket.settings import load_settings
from jobmarket.sources import SOURCES
from jobmarket.warehouse.database import DBT_PROJECT, DUCKDB_CONFIG
from jobmarket.warehouse.dbt_project import DBT_EXECUTABLE, load_manifest


def build_definitions(home: Home) -> dg.Definitions:
    settings = load_settings(home)
    names = list(settings.enabled_sources)
    manifest = load_manifest(home)

    assets = [build_raw_assets(names), build_dbt_assets(manifest), build_published_asset(manifest)]
    assets += [report, exports, digest]
    checks = []
    if names:
        assets.append(build_source_assets(names))
        checks.append(build_source_checks(names))
    asset_keys = [key for definition in assets for key in definition.keys]
    check_keys = [key for definition in (*assets, *checks) for key in definition.check_keys]

    return dg.Definitions(
        assets=dg.map_asset_specs(lambda spec: dg.apply_freshness_policy(spec, DAILY), assets),
        asset_checks=checks,
        jobs=[daily_job, build_job],
        schedules=[build_daily_schedule(settings.timezone)],
        sensors=[
            build_alert_sensor(asset_keys, check_keys),
            *(build_source_sensor(name) for name in names if SOURCES[name].poll_every),
        ],
        resources={
            "home": HomeResource(root=str(home.root)),
            "warehouse": Warehouse(
                root=str(home.root), database=str(home.warehouse), connection_config=DUCKDB_CONFIG
            ),
            "dbt": Dbt(
                project_dir=str(DBT_PROJECT), profiles_dir=str(DBT_PROJECT), dbt_executable=DBT_EXECUTABLE
            ),
            # Steps hand over tables, not values.
            "io_manager": dg.mem_io_manager,
        },
        # A process for each step would cost seconds each, and DuckDB takes one writer anyway.
        executor=dg.in_process_executor,
    )
