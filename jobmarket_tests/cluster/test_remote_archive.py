from datetime import UTC, datetime

import pytest

from jobmarket.archive import Archive, ArchiveMemory, ArchiveWriter, Shelf
from jobmarket.archive.compaction import compact
from jobmarket.archive.location import open_archive
from jobmarket.errors import JobmarketError, UsageError
from jobmarket.observations import Answer, Outcome, Record
from jobmarket_tests.builds import write_settings


def add_day(archive, day):
    with ArchiveWriter(archive, "greenhouse") as writer:
        answer = Answer(Outcome.OK, [Record(str(day), b'{"id": %d}' % day)])
        writer.add("acme", answer, datetime(2026, 1, day, tzinfo=UTC), f"day {day}")


def test_an_archive_on_s3_is_read_back_and_compacted(home, bucket, monkeypatch):
    lines = [f'{name.partition("__")[2].lower()} = "{value}"' for name, value in bucket.items()]
    write_settings(home, "\n".join(["[archive]", *lines]))
    monkeypatch.setattr("jobmarket.archive.compaction.MERGED_AT_ONCE", 2)
    archive = open_archive(home)
    assert archive.sources() == []
    for day in (1, 2):
        add_day(archive, day)
    compact(archive, "greenhouse")
    assert len(archive.segments(Shelf.FETCHES, "greenhouse")) == 1
    assert ArchiveMemory(open_archive(home), "greenhouse").stored_ids() == {"1", "2"}
    assert not home.archive.exists()


@pytest.mark.parametrize(("setting", "value"), [("URL", "s3://no-such-bucket"), ("SECRET_KEY", "mistyped")])
def test_a_wrong_bucket_or_key_is_not_taken_for_an_empty_archive(home, bucket, export, setting, value):
    export(bucket | {f"JOBMARKET_ARCHIVE__{setting}": value})
    with pytest.raises(JobmarketError, match="cannot be opened"):
        open_archive(home)


def test_a_history_on_disk_is_not_left_behind_unnoticed(home, bucket, export):
    export(bucket)
    add_day(Archive(home.archive), 1)
    with pytest.raises(UsageError, match="holds a history"):
        open_archive(home)
