"""200 seeded histories with faults in them, fetched with a wrong clock, and held to their truth."""

import math

import pytest

from jobmarket.archive import Archive
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import Settings
from jobmarket.simulation import mishaps

BOARDS = {f"board-{seed}": mishaps.play_board(seed) for seed in range(200)}
FEED = mishaps.play_feed(1)
FAST = {"requests_per_second": 100_000}
SETTINGS = Settings(
    sources={"greenhouse": {"boards": list(BOARDS), **FAST}, "remoteok": {"tags": [], **FAST}}
)


def tick_of(moment):
    return round((moment - mishaps.START.replace(tzinfo=None)) / mishaps.TICK)


@pytest.fixture(scope="module")
def histories(builder, tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("mishaps"))
    for tick in range(mishaps.TICKS):
        asked = {"greenhouse": [board for board, history in BOARDS.items() if tick in history.answers]}
        fetch_round(
            archive, SETTINGS.enabled_sources, f"tick {tick}", mishaps.transport(BOARDS, FEED, tick), asked
        )
        if tick in (mishaps.TICKS // 2, mishaps.TICKS - 1):
            builder.build(archive, SETTINGS, afresh=tick < mishaps.TICKS - 1)
    run = builder.history()
    builder.build(archive, SETTINGS)
    closures = builder.rows(
        """
        select board, source_id::int, in_view_to
        from intermediate.int_spell_endings inner join postings using (posting_key, board)
        where int_spell_endings.end_reason = 'closed'
        """
    )
    statuses = builder.rows("select board, source_id::int, status from postings where source = 'greenhouse'")
    return run, builder.history(), closures, statuses


def test_no_fault_makes_an_open_posting_read_as_closed(histories):
    *_, closures, _ = histories
    assert sum(board == "all" for board, *_ in closures) >= 3
    assert [
        (board, id_)
        for board, id_, believed_at in closures
        if tick_of(believed_at) < BOARDS.get(board, FEED).lives[id_][1]
    ] == []


def test_every_real_closure_is_recorded(histories):
    *_, statuses = histories
    assert len(statuses) > 3_000
    truth = {True: "open", False: "closed"}
    assert [row for row in statuses if row[2] != truth[BOARDS[row[0]].lives[row[1]][1] == math.inf]] == []


def test_a_run_equals_its_rebuild(histories):
    run, rebuilt, *_ = histories
    assert run == rebuilt
