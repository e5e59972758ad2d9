from datetime import UTC, datetime

import httpx

from jobmarket.archive import ArchiveMemory
from jobmarket.ingest.rounds import fetch_round
from jobmarket.settings import Settings
from jobmarket_tests.answers import START, archive_of, greenhouse


def test_a_clock_set_back_cannot_make_a_new_answer_the_older_one(tmp_path):
    tomorrow = (datetime.now(UTC) - START).days + 2
    archive = archive_of(tmp_path, [("greenhouse", "acme", tomorrow, greenhouse([1]))])
    sources = Settings(sources={"greenhouse": {"boards": ["acme"]}}).enabled_sources
    fetch_round(archive, sources, "run", httpx.MockTransport(lambda _: httpx.Response(404)))
    fetches = ArchiveMemory(archive, "greenhouse").fetches()["acme"]
    assert [fetch.outcome for fetch in fetches] == ["ok", "failed"]
