from hypothesis import given
from hypothesis import strategies as st

from jobmarket.archive import Archive, ArchiveMemory
from jobmarket.ingest.rounds import record_lost
from jobmarket.ingest.shards import SPLIT_SOURCES, plan_shards
from jobmarket.settings import Settings, load_settings


@given(st.integers(1, 30), st.integers(1, 12), st.integers(1, 16), st.floats(0.1, 50))
def test_shards_have_each_board_once_and_keep_within_the_limits_together(count, most, concurrency, rate):
    boards = [f"board{number:02}" for number in range(count)]
    table = {"boards": boards, "concurrency": concurrency, "requests_per_second": rate}
    shards = plan_shards(Settings(sources={"greenhouse": table}).enabled_sources, most)
    assert sorted(board for shard in shards for board in shard.boards_of("greenhouse")) == boards
    shares = [shard.sources["greenhouse"] for shard in shards]
    assert all(share.concurrency and share.requests_per_second for share in shares)
    assert sum(share.concurrency for share in shares) <= concurrency
    assert sum(share.requests_per_second for share in shares) <= rate


def test_sources_with_cursors_or_polling_caps_stay_whole(home):
    sources = load_settings(home).enabled_sources
    shards = plan_shards(sources, 4)
    for name in {"hackernews", "remoteok"} | sources.keys() - SPLIT_SOURCES:
        assert [shard.sources[name] for shard in shards if name in shard.sources] == [sources[name]]


def test_a_board_that_its_batch_already_has_is_not_lost(tmp_path):
    archive = Archive(tmp_path)
    record_lost(archive, "greenhouse", ["a"], "batch", "lost")
    record_lost(archive, "greenhouse", ["a", "b"], "batch", "lost")
    fetches = ArchiveMemory(archive, "greenhouse").fetches()
    assert {board: len(past) for board, past in fetches.items()} == {"a": 1, "b": 1}
