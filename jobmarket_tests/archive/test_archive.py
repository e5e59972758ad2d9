import pytest

from jobmarket.archive import Archive, ArchiveMemory, ArchiveWriter, DamagedFileError, Shelf
from jobmarket.errors import JobmarketError
from jobmarket.observations import Answer, Outcome, Record
from jobmarket_tests.answers import START, archive_of, greenhouse, greenhouse_job


def stored_ids(archive):
    segments = archive.segments(Shelf.RECORDS, "greenhouse")
    return sorted(id_ for segment in segments for id_ in segment.read()["source_id"].to_pylist())


def test_each_distinct_record_is_stored_once(tmp_path):
    archive_of(tmp_path, [("greenhouse", "acme", 0, greenhouse([1, 2]))])
    archive = archive_of(tmp_path, [("greenhouse", "acme", 1, greenhouse([1, 2, 3]))])
    assert stored_ids(archive) == ["1", "2", "3"]
    assert len(ArchiveMemory(archive, "greenhouse").fetches()["acme"]) == 2


def test_a_cursor_is_stored_with_its_records_or_not_at_all(tmp_path, monkeypatch):
    monkeypatch.setattr("jobmarket.archive.writer.SEGMENT_BYTES", 1)
    archive = Archive(tmp_path)
    with ArchiveWriter(archive, "hackernews") as writer:
        writer.add("stories", Answer(Outcome.OK, [Record("1", b"1")], cursor="first"), START, "a")
    stopped = ArchiveWriter(archive, "hackernews")
    stopped.add("stories", Answer(Outcome.OK, [Record("2", b"2")], cursor="second"), START, "b")

    memory = ArchiveMemory(archive, "hackernews")
    assert len(archive.segments(Shelf.RECORDS, "hackernews")) == 2
    assert (memory.cursor("stories"), memory.stored_ids()) == ("first", {"1"})


def test_one_flipped_byte_is_noticed(tmp_path):
    archive = archive_of(tmp_path, [("greenhouse", "acme", 0, greenhouse([1]))])
    (segment,) = archive.segments(Shelf.RECORDS, "greenhouse")
    content = bytearray(segment.path.read_bytes())
    content[len(content) // 3] ^= 1
    segment.path.write_bytes(content)
    with pytest.raises(DamagedFileError, match=segment.path.name):
        segment.read()


@pytest.mark.parametrize(
    ("content", "message"), [('{"format": 2}', "Upgrade jobmarket"), ("{", "is damaged")]
)
def test_an_archive_of_another_format_is_refused(tmp_path, content, message):
    (tmp_path / "format.json").write_text(content)
    with pytest.raises(JobmarketError, match=message):
        Archive(tmp_path)


def test_a_restamped_record_is_not_stored_again(tmp_path):
    jobs = [greenhouse_job(1, updated_at="2026-03-01"), greenhouse_job(1, updated_at="2026-03-02")]
    jobs.append(jobs[-1] | {"title": "Edited"})
    archive = archive_of(
        tmp_path, [("greenhouse", "a", day, greenhouse([job])) for day, job in enumerate(jobs)]
    )
    assert sum(map(len, archive.scan(Shelf.RECORDS, "greenhouse", ["record_hash"]))) == 2
