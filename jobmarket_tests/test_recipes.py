"""The shell lines of docs/deploying.md, run by `sh` with stand-ins for the programs that they call."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from jobmarket.home import Home

PAGE = (Path(__file__).parents[1] / "docs" / "deploying.md").read_text()

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the recipes are for Linux")


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o700)


def shell(lines, folder, *options):
    variables = {"HOME": str(folder), "PATH": f"{folder}/bin:/usr/bin:/bin"}
    command = ["/bin/sh", *options, "-c", lines]
    return subprocess.run(
        command, cwd=folder, env=variables, check=True, capture_output=True, text=True
    ).stdout


@pytest.mark.parametrize("secret", ["", "sesame"])
def test_the_cron_line_runs_with_or_without_the_file_of_secrets(tmp_path, secret):
    program(tmp_path / "jobmarket-env/bin/jobmarket", 'echo "$1 $TOKEN" > called')
    if secret:
        (tmp_path / ".config").mkdir()
        (tmp_path / ".config/jobmarket.env").write_text(f"TOKEN={secret}")
    shell(re.search(r"\* \* \* (.*)", PAGE)[1], tmp_path)
    assert (tmp_path / "called").read_text() == f"run {secret}\n"


def test_systemd_restarts_a_ui_that_exits_with_0():
    assert re.findall("(?m)^Restart=(.*)", PAGE) == ["always"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_actions_job_installs_pinned_and_pushes_the_archive_of_a_run_with_faults(tmp_path):
    program(tmp_path / "bin/pip", 'echo "$@"')
    program(tmp_path / "bin/jobmarket", "mkdir archive; touch archive/day; exit 3")
    shell("git init -q --bare remote; git init -q; git remote add origin remote", tmp_path)
    shell("git config push.default current", tmp_path)
    steps = yaml.safe_load(re.search("(?s)```yaml(.*?)```", PAGE)[1])["jobs"]["run"]["steps"]
    installed, *_ = [shell(step["run"], tmp_path, "-e") for step in steps if "run" in step]
    assert re.fullmatch(r"install -c requirements.lock .*@<a commit>\n", installed)
    assert shell("git -C remote ls-tree -r --name-only HEAD", tmp_path) == "archive/day\n"


@pytest.mark.skipif(not shutil.which("flock"), reason="needs flock")
def test_the_backup_finds_the_default_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("JOBMARKET_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    home = Home.locate()
    home.archive.mkdir(parents=True)
    home.settings_file.touch()
    program(tmp_path / "bin/rsync", 'mkdir backup; cp "$@"')
    shell("\n".join(re.findall("(?m)^    (.*)", re.search("(?s)## Backups(.*?)##", PAGE)[1])), tmp_path)
    assert {path.name for path in (tmp_path / "backup").iterdir()} == {"archive", "jobmarket.toml"}
