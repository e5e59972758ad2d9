import gzip
import json
import time
from datetime import timedelta

import pytest
from pydantic import ValidationError

from jobmarket.archive import Archive
from jobmarket.ingest.recordings import archive_answers
from jobmarket.outputs.report import write_report
from jobmarket.sources.github import TOOLS, GitHubSettings
from jobmarket_tests.answers import START
from jobmarket_tests.sources.rounds import Rounds, ids, load_fixture

PATH = "/repos/dagster-io/dagster"
DAGSTER = load_fixture("github")["routes"][PATH]


def test_the_token_is_sent_and_nothing_secret_is_kept(server):
    seen = []
    server.routes[PATH] = lambda request: seen.append(request.headers) or DAGSTER
    rounds = Rounds("github", server.url, repos=["https://GitHub.com/Dagster-io/dagster.git"], token="t0ken")
    rounds.fetch()
    assert seen[0]["Authorization"] == "Bearer t0ken"
    assert b"secret" not in rounds.bodies["41"]
    with pytest.raises(ValidationError, match="not a repository"):
        GitHubSettings(repos=["a/.."])


def test_the_anonymous_limit_holds_across_runs(server):
    server.routes["*"] = DAGSTER
    rounds = Rounds("github", server.url, repos=[f"owner/tool{number}" for number in range(40)])
    assert [len(rounds.fetch()) for _ in range(3)] == [40, 20, 0]


@pytest.mark.parametrize(
    "headers", [{"Retry-After": "600"}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(2**40)}]
)
def test_once_limited_it_asks_no_more_until_the_limit_ends(server, monkeypatch, headers):
    server.routes["*"] = (403, headers, "")
    rounds = Rounds("github", server.url, repos=["a/one", "a/two"])
    assert {answer.outcome for answer in rounds.fetch().values()} == {"failed"}
    assert rounds.fetch() == {}
    assert len(server.requests) == 1
    later = time.time() + 90_000
    monkeypatch.setattr(time, "time", lambda: later)
    assert rounds.fetch()


def test_a_daily_history_reaches_the_report(server, builder, tmp_path):
    rounds = Rounds("github", server.url, repos=["dagster-io/dagster"])
    server.routes["/repositories/41"] = DAGSTER | {"full_name": "new/name", "stargazers_count": 1050}
    days = [
        (200, {"ETag": '"first"'}, DAGSTER),
        lambda request: (304, {}, "") if request.headers.get("If-None-Match") == '"first"' else (404, {}, ""),
        (404, {}, ""),
        (301, {"Location": "/repositories/41"}, ""),
    ]
    archive = Archive(tmp_path / "archive")
    for day, server.routes[PATH] in enumerate(days):
        ((board, answer),) = rounds.fetch().items()
        archive_answers(archive, [("github", board, START + timedelta(days=day), answer)])
    builder.build(archive)
    assert builder.rows("select day(day), repository, skill, stars from repository_history order by 1") == [
        (1, "dagster-io/dagster", "Dagster", 1000),
        (2, "dagster-io/dagster", "Dagster", 1000),
        (4, "new/name", "Dagster", 1050),
    ]
    assert {(skill,) for skill in TOOLS.values()} <= set(builder.rows("select skill from skills"))
    write_report(builder.publish(tmp_path), tmp_path / "report.html", timezone="UTC", archive=archive)
    assert "+5.0% in 3 days" in (tmp_path / "report.html").read_text()


def test_recorded_answers(shared, server):
    samples = [
        json.loads(gzip.decompress(path.read_bytes()))
        for path in (shared / "corpus/samples/github").iterdir()
    ]
    for sample in samples:
        moved_to = sample["headers"].get("location", "").removeprefix("https://api.github.com")
        server.routes[sample["path"]] = (sample["status"], {"Location": moved_to}, sample["body"])
    repos = [
        sample["path"].removeprefix("/repos/") for sample in samples if sample["path"].startswith("/repos/")
    ]
    answers = Rounds("github", server.url, repos=repos).fetch()
    assert [answer.outcome for answer in answers.values()] == ["ok", "ok"]
    assert ["515436299"] in map(ids, answers.values())
