import dagster as dg

from jobmarket.runtime import killed_runs
from jobmarket.runtime.lock import command_lock


def test_runs_are_ended_only_when_no_one_can_be_running_them(home, monkeypatch):
    instance = dg.DagsterInstance.ephemeral()
    runs = [
        instance.add_run(dg.DagsterRun("daily", status=dg.DagsterRunStatus.STARTED, tags=tags))
        for tags in ({killed_runs.COMMAND_TAG: "run"}, {})
    ]

    def ended():
        killed_runs.end_killed_runs(home, instance)
        return [instance.get_run_by_id(run.run_id).is_failure for run in runs]

    with command_lock(home, "run"):
        assert ended() == [False, False]
    assert ended() == [True, False]
    monkeypatch.setattr(killed_runs, "LONGEST_SILENCE_SECONDS", -1)
    with killed_runs.living(home, runs[1].run_id):
        with killed_runs.living(home, runs[1].run_id):
            pass
        assert ended() == [True, False]
    assert ended() == [True, True]
