import gc
import importlib.util
import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from jobmarket.home import Home
from jobmarket_tests.builds import Builder, jobmarket, recorded_day_settings, write_settings

# As in the commands: dbt and Dagster run in this process too.
gc.set_threshold(200_000)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_real_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ:
            if name.startswith("JOBMARKET_") and name != "JOBMARKET_SHARED":
                patch.delenv(name)
        patch.setenv("JOBMARKET_HOME", str(tmp_path_factory.mktemp("default-home")))
        yield


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("JOBMARKET_SHARED", "unset")).resolve()
    if not (folder / "corpus").is_dir():
        pytest.skip("needs the recorded corpus: set JOBMARKET_SHARED to the folder that holds it")
    return folder


@pytest.fixture(scope="session")
def standin_type(shared):
    spec = importlib.util.spec_from_file_location("standin", shared / "standin.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.Standin


@pytest.fixture
def standin(standin_type):
    with standin_type() as server:
        yield server


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture(scope="session")
def builder(tmp_path_factory):
    return Builder(Home(tmp_path_factory.mktemp("builder")))


def _made_once(tmp_path_factory, name, *command, settings=None):
    """A home that all of xdist's workers share."""
    base = tmp_path_factory.getbasetemp()
    home = Home((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name)
    with FileLock(home.root.with_suffix(".lock")):
        if not home.published_database.exists():
            if settings:
                write_settings(home, settings)
            result = jobmarket(command[0], home, *command[1:])
            assert result.returncode == 0, result.stdout + result.stderr
    return home


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    return _made_once(tmp_path_factory, "demo", "demo")


@pytest.fixture(scope="session")
def day_home(tmp_path_factory, standin_type):
    with standin_type() as server:
        return _made_once(tmp_path_factory, "day", "run", settings=recorded_day_settings(server.url))


@pytest.fixture(scope="session")
def history_home(tmp_path_factory, shared):
    return _made_once(tmp_path_factory, "history", "import", shared / "corpus" / "history")
