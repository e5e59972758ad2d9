"""The one folder that jobmarket writes to, and what lives where in it."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

HOME_VARIABLE = "JOBMARKET_HOME"


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def locate(cls, given: Path | None = None) -> "Home":
        chosen = given or os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir("jobmarket")
        return cls(Path(chosen).expanduser().resolve())

    @property
    def settings_file(self) -> Path:
        return self.root / "jobmarket.toml"

    @property
    def archive(self) -> Path:
        return self.root / "archive"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse" / "warehouse.duckdb"

    @property
    def published_database(self) -> Path:
        return self.root / "published" / "jobmarket.duckdb"

    @property
    def report(self) -> Path:
        return self.root / "published" / "report.html"

    @property
    def dagster(self) -> Path:
        return self.root / "dagster"

    @property
    def dbt(self) -> Path:
        return self.root / "dbt"

    @property
    def own_models(self) -> Path:
        return self.root / "models"

    @property
    def findings(self) -> Path:
        return self.root / "findings.json"

    @property
    def lock_file(self) -> Path:
        return self.root / "run.lock"

    @property
    def locks(self) -> Path:
        return self.root / "locks"

    @property
    def announced_faults(self) -> Path:
        return self.root / "announced-faults.json"

    @property
    def simulation_plan(self) -> Path:
        """Present only in a demo's home."""
        return self.root / "simulated.json"
