"""The dbt project as a home sees it: a parsed copy, with the user's own models in it."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import xxhash
from filelock import FileLock

from jobmarket.errors import JobmarketError
from jobmarket.files import write_whole
from jobmarket.home import HOME_VARIABLE, Home
from jobmarket.progress import progress
from jobmarket.warehouse.stamp import DBT_PROJECT

# Not from PATH, which lacks it under cron or pipx.
SCRIPTS = Path(sysconfig.get_path("scripts"))
DBT_EXECUTABLE = str(SCRIPTS / "jobmarket-dbt")
PROJECT_FILES = ["dbt_project.yml", "profiles.yml", "macros/**/*", "models/**/*", "snapshots/*", "tests/**/*"]
CODE_SUFFIXES = (".py", ".sql")
OWN = Path("models/own")

Node = dict[str, Any]


@dataclass(frozen=True)
class Project:
    home: Home
    folder: Path
    manifest: dict[str, Any]
    # The user's files that were left out, each with the reason.
    refused: dict[str, str]

    @property
    def unparsed_models(self) -> dict[str, str]:
        """The reason for each refused model that has a name of its own."""
        taken = {model["name"].lower() for model in self.models()}
        paths = {Path(name): reason for name, reason in self.refused.items()}
        return {
            p.stem: why
            for p, why in paths.items()
            if p.suffix in CODE_SUFFIXES and not _unusable(p, b"", taken)
        }

    @property
    def other_refusals(self) -> dict[str, str]:
        return {name: why for name, why in self.refused.items() if why not in self.unparsed_models.values()}

    def models(self, group: str | None = None) -> list[Node]:
        """With the snapshot."""
        return [
            node
            for node in self.manifest["nodes"].values()
            if node["resource_type"] in ("model", "snapshot")
            and node["config"]["materialized"] != "ephemeral"
            and group in (None, node["fqn"][1])
        ]


def dbt_environment(home: Home, folder: Path) -> dict[str, str]:
    return {
        HOME_VARIABLE: str(home.root),
        "DBT_PROJECT_DIR": str(folder),
        "DBT_PROFILES_DIR": str(folder),
        # One for every run, so that dbt's parse cache is kept and nothing piles up.
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_LEVEL_FILE": "none",
    }


def load_project(home: Home) -> Project:
    """Each state of the files has its own folder, so that an edit cannot disturb a run that is under way."""
    shipped = _read(DBT_PROJECT, PROJECT_FILES)
    own = {OWN / name: text for name, text in _read(home.own_models, ["**/[!.]*"]).items()}
    contents = repr((str(home.dbt.resolve()), version("dbt-core"), shipped, own))
    folder = home.dbt.resolve() / xxhash.xxh3_64_hexdigest(contents.encode())
    parsed = folder / "parsed.json"
    home.dbt.mkdir(parents=True, exist_ok=True)
    with FileLock(home.dbt / "parse.lock"):
        if not parsed.exists():
            progress.info("Preparing the dbt project")
            refused = _parse(home, folder, shipped, own)
            manifest = json.loads((folder / "target" / "manifest.json").read_bytes())
            write_whole(parsed, json.dumps({"manifest": manifest, "refused": refused}).encode())
    return Project(home, folder, **json.loads(parsed.read_bytes()))


def _read(folder: Path, patterns: list[str]) -> dict[Path, bytes]:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    wanted = (*CODE_SUFFIXES, ".md", ".yaml", ".yml")
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.suffix in wanted}


def _parse(home: Home, folder: Path, shipped: dict[Path, bytes], own: dict[Path, bytes]) -> dict[str, str]:
    """One file that dbt cannot parse stops all its commands, so the user's are left out until it can."""
    taken = {"postings_snapshot", *(path.stem for path in shipped if path.suffix in CODE_SUFFIXES)}
    refused = {path: reason for path in own if (reason := _unusable(path, own[path], taken))}
    while True:
        kept = [path for path in own if path not in refused]
        shutil.rmtree(folder, ignore_errors=True)
        for path, content in (shipped | {path: own[path] for path in kept}).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            # dbt would send an editor's byte order mark to the database.
            (folder / path).write_bytes(content.removeprefix(b"\xef\xbb\xbf"))
        # Unlike `parse`, this also finds models that refer to each other in a circle.
        listed = subprocess.run(
            [DBT_EXECUTABLE, "--no-use-colors", "--quiet", "list"],
            env=os.environ | dbt_environment(home, folder),
            capture_output=True,
            text=True,
        )
        if not listed.returncode:
            return {str(path.relative_to(OWN)): reason for path, reason in refused.items()}
        said = " ".join(f"{listed.stdout} {listed.stderr}".split()).split("an error: ", 1)[-1]
        if not kept:
            raise JobmarketError(f"dbt could not parse its project: {said}")
        by_path = [path for path in kept if str(path.relative_to(OWN.parent)) in said]
        by_name = [path for path in kept if re.search(rf"\b{re.escape(path.stem)}\b", said)]
        refused |= dict.fromkeys(by_path or by_name or kept, said[:500])


def _unusable(path: Path, content: bytes, taken: set[str]) -> str | None:
    if content.decode(errors="replace").encode() != content:
        return "it is not UTF-8 text. Save it as UTF-8"
    if path.suffix in CODE_SUFFIXES and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", path.stem):
        return "a model's name takes only letters, digits and _"
    if path.suffix in CODE_SUFFIXES and path.stem.lower() in taken:
        return "jobmarket has a model of that name"
    return None
