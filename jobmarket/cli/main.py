"""The `jobmarket` command."""

import gc
import sys
from importlib import import_module

import typer

from jobmarket.cli.terminal import errors
from jobmarket.errors import JobmarketError, UsageError

# Each command's module and function.
COMMANDS = {
    "run": ("pipeline", "run"),
    "demo": ("pipeline", "demo"),
    "ui": ("pipeline", "ui"),
    "jobs": ("jobs", "jobs"),
    "show": ("show", "show"),
    "mark": ("mark", "mark"),
    "applications": ("applications", "applications"),
    "profile": ("profile", "profile"),
    "add": ("add", "add"),
    "export": ("export", "export"),
    "status": ("status", "status"),
    "import": ("pipeline", "import_"),
    "rebuild": ("pipeline", "rebuild"),
    "dbt": ("dbt", "dbt"),
    "worker": ("worker", "worker"),
}


def build_app(wanted: str = "") -> typer.Typer:
    """With only the wanted command, if it is one, so that a search does not import the sources."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def jobmarket() -> None:
        """Watch the job market for your search, and keep a history that is true."""

    for name, (module, function) in COMMANDS.items():
        if wanted == name or wanted not in COMMANDS:
            passes_on = {"allow_extra_args": True, "ignore_unknown_options": True} if name == "dbt" else {}
            app.command(name, context_settings=passes_on)(
                getattr(import_module(f"jobmarket.cli.{module}"), function)
            )
    return app


def main() -> None:
    # Importing Dagster and dbt makes a million objects, which the default would scan again and again.
    gc.set_threshold(100_000)
    try:
        build_app(*sys.argv[1:2])()
    except (JobmarketError, OSError) as error:
        errors.print(str(error), style="red")
        sys.exit(2 if isinstance(error, UsageError) else 1)
