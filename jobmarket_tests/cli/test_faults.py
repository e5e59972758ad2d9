from benchmarks.faults import COMMANDS, harness_in


def test_kills_a_full_disk_and_a_clock_set_back_leave_the_history_true(tmp_path):
    with harness_in(tmp_path, seed=3) as harness:
        for command in COMMANDS:
            harness.kill(command)
        assert harness.kills
        harness.fill_the_disk()
        harness.set_the_clock_back()
        harness.check_next_run_equals_a_rebuild()
