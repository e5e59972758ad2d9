"""The dbt project as seen from a home: the installed files are only read, and dbt writes in the home."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from filelock import FileLock

from jobmarket.errors import JobmarketError
from jobmarket.files import replacing
from jobmarket.home import Home
from jobmarket.progress import progress
from jobmarket.sources import ARCHIVED_SOURCES
from jobmarket.warehouse.database import DBT_PROJECT, rules_stamp
from jobmarket.warehouse.publishing import Mart

# Not from PATH, which lacks it under cron or pipx.
SCRIPTS = Path(sysconfig.get_path("scripts"))
DBT_EXECUTABLE = str(SCRIPTS / "dbt")


def target_folder(home: Home) -> Path:
    """One for every run, so that dbt's parse cache is kept and nothing piles up."""
    return home.dbt / "target"


def dbt_environment(home: Home) -> dict[str, str]:
    return {
        "JOBMARKET_DBT_WAREHOUSE": str(home.warehouse),
        "JOBMARKET_DBT_SOURCES": " ".join(
            name for name, kind in ARCHIVED_SOURCES.items() if kind.has_postings
        ),
        "DBT_PROJECT_DIR": str(DBT_PROJECT),
        "DBT_PROFILES_DIR": str(DBT_PROJECT),
        "DBT_TARGET_PATH": str(target_folder(home)),
        "DBT_LOG_PATH": str(target_folder(home)),
        "DBT_LOG_LEVEL_FILE": "none",
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    }


def load_manifest(home: Home) -> dict[str, Any]:
    """Parse the project if it has changed since this home last did."""
    path = home.dbt / f"manifest-{rules_stamp()}.json"
    home.dbt.mkdir(parents=True, exist_ok=True)
    with FileLock(home.dbt / "parse.lock"):
        if not path.exists():
            _parse(home, path)
    manifest: dict[str, Any] = json.loads(path.read_bytes())
    return manifest


def _parse(home: Home, path: Path) -> None:
    progress.info("Preparing the dbt project")
    shutil.rmtree(target_folder(home), ignore_errors=True)
    for outdated in home.dbt.glob("manifest-*.json"):
        outdated.unlink()
    parsed = subprocess.run(
        [DBT_EXECUTABLE, "--no-use-colors", "parse"],
        env=os.environ | dbt_environment(home),
        capture_output=True,
        text=True,
    )
    if parsed.returncode:
        raise JobmarketError(f"dbt could not parse its project:\n{parsed.stdout}{parsed.stderr}")
    with replacing(path) as draft:
        shutil.copyfile(target_folder(home) / "manifest.json", draft)


def marts_of(manifest: dict[str, Any]) -> list[Mart]:
    return [
        Mart(
            node["name"],
            node["description"].strip(),
            {name: column["description"].strip() for name, column in node["columns"].items()},
        )
        for node in manifest["nodes"].values()
        if node["resource_type"] == "model" and node["fqn"][1] == "marts"
    ]
