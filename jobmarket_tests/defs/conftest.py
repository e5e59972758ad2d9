import os
from dataclasses import dataclass
from functools import cached_property
from unittest import mock

import dagster as dg
import pytest

from jobmarket.defs.factory import build_definitions
from jobmarket.home import Home
from jobmarket.runtime.instance import open_instance
from jobmarket_tests.answers import greenhouse, remoteok
from jobmarket_tests.builds import write_settings
from jobmarket_tests.sources.server import Server


@dataclass
class Deployment:
    """A home with two sources on loopback, driven as the web UI drives it."""

    home: Home
    server: Server
    instance: dg.DagsterInstance

    @cached_property
    def definitions(self):
        return build_definitions(self.home)

    def materialize(self, selection, instance=None):
        job = self.definitions.resolve_implicit_global_asset_job_def()
        keys = dg.AssetSelection.from_string(selection).resolve(self.definitions.resolve_asset_graph())
        return job.execute_in_process(
            instance=instance or self.instance, asset_selection=list(keys), raise_on_error=False
        )

    def run(self, job):
        return self.definitions.resolve_job_def(job).execute_in_process(instance=self.instance)

    def tick(self, sensor, instance=None):
        with dg.build_sensor_context(
            instance=instance or self.instance, resources=self.definitions.resources
        ) as context:
            return self.definitions.resolve_sensor_def(sensor).evaluate_tick(context)


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("deployment"))
    routes = {"/v1/boards/acme/jobs": greenhouse([1, 2]), "/api": remoteok(range(1, 9)), "/alerts": {}}
    with Server(routes) as server, mock.patch.dict(os.environ):
        write_settings(
            home,
            f'[alerts]\nurls = ["{server.url.replace("http", "json")}/alerts"]\n[digest]\nurls = []\n'
            f'[sources.greenhouse]\nboards = ["acme"]\nbase_url = "{server.url}"\n'
            f'[sources.remoteok]\ntags = []\nbase_url = "{server.url}"\n',
        )
        with open_instance(home) as instance:
            yield Deployment(home, server, instance)


def failed_checks(result):
    return {check.check_name: check for check in result.get_asset_check_evaluations() if not check.passed}


def made(result):
    events = result.get_asset_materialization_events()
    return {event.asset_key.to_user_string(): event.materialization.metadata for event in events}
