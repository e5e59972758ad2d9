"""The one module that touches names which Dagster does not make public. pyproject.toml pins their version."""

from collections.abc import Sequence
from importlib.metadata import version

from dagster_dbt import DbtCliResource
from packaging.version import Version


class Dbt(DbtCliResource):
    """dbt's command line, less two steps that dagster-dbt takes before each call and has no setting for."""

    @property
    def _cli_version(self) -> Version:
        # The parent runs `dbt --version`, which takes seconds and asks the package index for updates.
        return Version(version("dbt-core"))

    def _initialize_dbt_core_adapter(self, args: Sequence[str]) -> None:  # type: ignore[override]
        """The parent parses every macro again here, for a connection that is never used."""
