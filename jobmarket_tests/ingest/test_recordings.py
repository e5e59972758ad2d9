import gzip
import json

import pytest

from jobmarket.archive import Archive
from jobmarket.errors import UsageError
from jobmarket.ingest.recordings import import_recordings
from jobmarket_tests.answers import greenhouse

BODY = json.dumps(greenhouse([1])).encode()


def save(folder, name, content=BODY):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


def test_importing_twice_changes_nothing(tmp_path, home):
    save(tmp_path, "in/greenhouse/acme/2026-08-01T031522Z.json")
    save(tmp_path, "in/Greenhouse/ACME/2026-08-02t031522z.JSON.GZ", gzip.compress(b"\xef\xbb\xbf" + BODY))
    assert import_recordings(Archive(home.archive), tmp_path / "in").outcomes == {"ok": 2}
    files = sorted(home.archive.rglob("*"))
    assert import_recordings(Archive(home.archive), tmp_path / "in/greenhouse/acme").already_archived == 1
    assert sorted(home.archive.rglob("*")) == files


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("greenhouse/acme/notes.txt", BODY, "its name is not a time"),
        ("greenhouse/acme/2026-13-01T000000Z.json", BODY, "month must be"),
        ("greenhouse/acme/2126-01-01T000000Z.json", BODY, "in the future"),
        ("monster/acme/2026-08-02T000000Z.json", BODY, '"monster" is not a source'),
        ("greenhouse/acme/2026-08-02T000000Z.json.gz", gzip.compress(BODY)[:40], "left out"),
        ("greenhouse/acme/2026-08-02T000000Z.json.gz", gzip.compress(bytes(2**26 + 1), 1), "limit of 64 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_file_costs_one_file(tmp_path, home, name, content, cause):
    save(tmp_path, "in/greenhouse/acme/2026-08-01T031522Z.json")
    save(tmp_path / "in", name, content)
    report = import_recordings(Archive(home.archive), tmp_path / "in")
    assert report.outcomes == {"ok": 1}
    (problem,) = report.problems
    assert name in problem
    assert cause in problem


@pytest.mark.parametrize(("folder", "message"), [("missing", "does not exist"), (".", "laid out as")])
def test_a_folder_without_recordings_is_refused(tmp_path, home, folder, message):
    with pytest.raises(UsageError, match=message):
        import_recordings(Archive(home.archive), tmp_path / folder)
    assert not home.archive.exists()
