import os
import signal
import socket
import subprocess

import httpx
import stamina

from jobmarket.warehouse.dbt_project import SCRIPTS
from jobmarket_tests.builds import share_parsed_project, write_settings

LAUNCH = """mutation { launchRun(executionParams: {selector: {
    repositoryLocationName: "jobmarket.definitions", repositoryName: "__repository__", jobName: "__ASSET_JOB",
    assetSelection: [{path: ["raw", "settings"]}]
}}) { __typename } }"""


def test_the_web_ui_starts_and_materializes_without_a_word_in_its_terminal(home, tmp_path):
    @stamina.retry(on=(httpx.TransportError, AssertionError), attempts=None, timeout=180, wait_max=1)
    def ask_until(query, wanted):
        assert (
            wanted in httpx.post(f"http://127.0.0.1:{port}/graphql", json={"query": query}, timeout=60).text
        )

    write_settings(home, "")
    share_parsed_project(home)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [SCRIPTS / "jobmarket", "ui", "--home", home.root, "--port", str(port)]
    with (tmp_path / "terminal").open("w") as terminal:
        ui = subprocess.Popen(command, stdout=terminal, stderr=terminal, start_new_session=True)
    try:
        ask_until(LAUNCH, "LaunchRunSuccess")
        ask_until("{ runsOrError { ... on Runs { results { status } } } }", "SUCCESS")
    finally:
        os.killpg(ui.pid, signal.SIGKILL)
        ui.wait()
    said = (tmp_path / "terminal").read_text().splitlines()
    assert [line for line in said if not line.startswith(("Dagster will be at", "Preparing"))] == []
