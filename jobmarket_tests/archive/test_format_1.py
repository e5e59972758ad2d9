"""`format-1/` is a made-up archive in format 1. Never write it again: every later version must open it."""

import shutil
from pathlib import Path

from jobmarket.archive import Archive
from jobmarket.archive.journal import read_marks
from jobmarket_tests.answers import at


def test_an_archive_of_format_1_opens_whole(builder, tmp_path):
    archive = Archive(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "archive"))
    builder.build(archive)
    assert builder.rows("select posting_key, title, description, closed_at from postings order by 1") == [
        ("greenhouse:northwind:1", "Data Engineer 1", "You write SQL.", None),
        ("greenhouse:northwind:2", "Senior Data Engineer 2", "You write SQL.", None),
        ("greenhouse:northwind:3", "Data Engineer 3", "You write SQL.", at(2)),
        ("hackernews:101", "Analytics Engineer", "Fabrikam | Analytics Engineer | Remote", None),
        ("remoteok:7", "Role 7", "Work.", None),
    ]
    assert builder.rows("select count(*) from posting_history") == [(6,)]
    assert builder.rows("select outcome, count(*) from fetches group by 1 order by 1") == [
        ("failed", 1),
        ("ok", 4),
    ]
    assert read_marks(archive) == {"greenhouse:northwind:1": "applied"}
