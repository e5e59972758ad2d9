import subprocess
import sys

import pytest

from jobmarket.errors import JobmarketError
from jobmarket.runtime.lock import writer_lock

HOLDER = """
import sys, pathlib
from jobmarket.home import Home
from jobmarket.runtime.lock import writer_lock
with writer_lock(Home(pathlib.Path(sys.argv[1])), "the first run"):
    print(flush=True)
    input()
"""


def test_a_second_writer_is_told_who_holds_the_lock_and_gets_it_when_that_one_dies(home):
    command = [sys.executable, "-c", HOLDER, home.root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        refusal = pytest.raises(JobmarketError, match=rf"the first run \(process {holder.pid}")
        with refusal, writer_lock(home, "the second run", patience_seconds=0.1):
            pass
        holder.kill()
    with writer_lock(home, "the second run", patience_seconds=5):
        assert "the second run" in home.lock_file.with_suffix(".holder").read_text()
