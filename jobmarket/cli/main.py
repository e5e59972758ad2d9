"""The `jobmarket` command."""

import gc
import sys

import typer

from jobmarket.cli import add, export, jobs, mark, pipeline, show, status
from jobmarket.cli.terminal import errors
from jobmarket.errors import JobmarketError, UsageError

app = typer.Typer(
    help="Watch the job market for your search, and keep a history that is true.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(pipeline.run)
app.command()(pipeline.demo)
app.command()(pipeline.ui)
app.command()(jobs.jobs)
app.command()(show.show)
app.command()(mark.mark)
app.command()(add.add)
app.command()(export.export)
app.command()(status.status)
app.command("import")(pipeline.import_)
app.command()(pipeline.rebuild)


def main() -> None:
    # Importing Dagster and dbt makes a million objects, which the default would scan again and again.
    gc.set_threshold(100_000)
    try:
        app()
    except (JobmarketError, OSError) as error:
        errors.print(str(error), style="red")
        sys.exit(2 if isinstance(error, UsageError) else 1)
