"""The commands on real recorded answers, held to counts that were taken apart from this code."""

import re
import shutil

from jobmarket.archive import Archive, Shelf
from jobmarket_tests.builds import (
    jobmarket,
    published_history,
    published_rows,
    recorded_day_settings,
    write_settings,
)


def test_the_recorded_day(home, day_home, standin):
    shutil.copytree(day_home.root, home.root, symlinks=True)
    write_settings(home, recorded_day_settings(standin.url))
    counts = dict(published_rows(home, "select source, count(*) from postings group by 1"))
    # Of the 1,017 live comments, one reads only "[flagged]".
    assert counts == {"greenhouse": 547, "lever": 82, "ashby": 484, "remoteok": 194, "hackernews": 1016 + 60}
    assert not published_rows(home, "from postings where description like '%â€%' or title like '%&amp;%'")
    for segment in Archive(home.archive).segments(Shelf.RECORDS, "remoteok"):
        assert not any(b"MjAzLjAuMTEz" in body for body in segment.read()["body"].to_pylist())

    versions = published_history(home)["posting_history"]
    assert jobmarket("run", home).returncode == 0
    assert published_history(home)["posting_history"] == versions
    assert not [path for path in standin.requests if re.match("/v0/item/", path)]


def test_the_recorded_history(history_home):
    assert published_rows(
        history_home,
        """
        select source, count(distinct posting_key), count(*), count_if(spells.end_reason = 'closed'),
            count_if(is_reopening), count_if(spells.end_reason is null)
        from posting_spells as spells join postings using (posting_key) group by 1 order by 1
        """,
    ) == [("greenhouse", 4203, 4307, 1009, 104, 3298), ("remoteok", 1079, 1079, 5, 0, 100)]
    imported = published_history(history_home)
    assert jobmarket("rebuild", history_home).returncode == 0
    assert published_history(history_home) == imported
