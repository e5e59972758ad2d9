"""`jobmarket dbt`: dbt's own command line, on the home's warehouse."""

import os
import subprocess
from contextlib import nullcontext

import typer

from jobmarket.cli.terminal import HomeOption, errors, showing_progress
from jobmarket.home import Home
from jobmarket.runtime.lock import writer_lock


def dbt(context: typer.Context, home: HomeOption = None) -> None:
    """Run dbt on the home's warehouse, under the lock: `jobmarket dbt build --select jobs+`."""
    from jobmarket.warehouse.dbt_project import DBT_EXECUTABLE, dbt_environment, load_project
    from jobmarket.warehouse.preparing import prepare_home

    place = Home.locate(home)
    # The docs' server reads only files, and stays up for as long as it is wanted.
    only_serves = context.args[:2] == ["docs", "serve"]
    with nullcontext() if only_serves else writer_lock(place, "`jobmarket dbt`"):
        with showing_progress():
            project = load_project(place)
            if not only_serves:
                prepare_home(place)
        for name, reason in project.refused.items():
            errors.print(f"{place.own_models / name} is left out: {reason}", style="yellow")
        environment = os.environ | dbt_environment(place, project.folder)
        raise typer.Exit(subprocess.run([DBT_EXECUTABLE, *context.args], env=environment).returncode)
