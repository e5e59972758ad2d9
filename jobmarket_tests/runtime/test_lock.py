import asyncio
import subprocess
import sys

import pytest

from jobmarket.errors import JobmarketError
from jobmarket.runtime.lock import source_turn, writer_lock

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


def test_rounds_of_one_source_take_turns_and_those_of_another_do_not_wait(home):
    steps = []

    async def fetch(source, name):
        async with source_turn(home, source):
            steps.append(name)
            while "poll" not in steps:
                await asyncio.sleep(0.01)
            steps.append(f"{name} ends")

    async def all_three():
        async with asyncio.TaskGroup() as tasks:
            for source, name in [("lever", "first"), ("lever", "second"), ("remoteok", "poll")]:
                tasks.create_task(fetch(source, name))
                while not steps:
                    await asyncio.sleep(0.01)

    asyncio.run(all_three())
    assert steps == ["first", "poll", "poll ends", "first ends", "second", "second ends"]
