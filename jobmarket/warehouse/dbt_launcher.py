"""dbt's own command line, as `jobmarket-dbt`."""

import gc


def main() -> None:
    # dbt makes a million lasting objects, which the default would scan again and again.
    gc.set_threshold(200_000)
    from dbt.cli.main import cli

    gc.freeze()
    cli(prog_name="dbt")
