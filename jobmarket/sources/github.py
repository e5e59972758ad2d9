"""GitHub: a daily reading of the repositories behind the skills. Each repository is a board."""

import re
import time
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Annotated

import msgspec
from pydantic import AfterValidator, Field, SecretStr

from jobmarket.http.client import Reply, rebase
from jobmarket.http.errors import FetchError
from jobmarket.observations import Answer, BoardRules, FeedKind, Outcome, Record
from jobmarket.sources.base import Source, SourceSettings
from jobmarket.sources.records import decode_json

# Each with the skill's name in the vocabulary. Any other repository goes by its own name.
TOOLS = {
    "airbytehq/airbyte": "Airbyte",
    "apache/airflow": "Airflow",
    "apache/flink": "Flink",
    "apache/iceberg": "Iceberg",
    "apache/kafka": "Kafka",
    "apache/spark": "Spark",
    "apache/superset": "Superset",
    "clickhouse/clickhouse": "ClickHouse",
    "dagster-io/dagster": "Dagster",
    "dbt-labs/dbt-core": "dbt",
    "delta-io/delta": "Delta Lake",
    "duckdb/duckdb": "DuckDB",
    "metabase/metabase": "Metabase",
    "pandas-dev/pandas": "pandas",
    "pola-rs/polars": "Polars",
    "prefecthq/prefect": "Prefect",
    "trinodb/trino": "Trino",
}
ANONYMOUS_REQUESTS_AN_HOUR, REQUESTS_AN_HOUR = 60, 5_000
LIMITED = (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
LONGEST_WAIT_SECONDS = 86_400


def _repository_name(given: str) -> str:
    name = re.sub(r"^(https?://)?(www\.)?github\.com/|(\.git)?/?$", "", given.strip().lower())
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]*/\.?[a-z0-9_-][a-z0-9._-]*", name):
        raise ValueError('an entry is not a repository. Write it like "apache/airflow"')
    return name


class GitHubSettings(SourceSettings):
    repos: list[Annotated[str, AfterValidator(_repository_name)]] = Field(list(TOOLS))
    token: SecretStr | None = None
    # GitHub asks for one request at a time.
    concurrency: int = Field(1, ge=1, le=1)


class Repository(msgspec.Struct):
    """All that is kept. With a token, the whole answer can hold a secret."""

    id: int
    full_name: str
    stargazers_count: int
    forks_count: int | None = None
    open_issues_count: int | None = None
    description: str | None = None
    pushed_at: str | None = None
    archived: bool | None = None


class Cursor(msgspec.Struct):
    repository_id: str = ""
    etag: str = ""
    limited_until: float = 0


class GitHub(Source[GitHubSettings]):
    name = "github"
    title = "GitHub"
    settings_type = GitHubSettings
    starter_settings = (
        "[sources.github]\n# Stars and forks of the tools that postings ask for. To choose your own:\n"
        '# repos = ["apache/airflow", "dagster-io/dagster"]\n'
    )
    has_postings = False
    _limited_until = 0.0

    @classmethod
    def rules(cls, board: str) -> BoardRules:
        return BoardRules(FeedKind.LOG, company=TOOLS.get(board, board.rpartition("/")[2]))

    @classmethod
    def watched_boards(cls, settings: GitHubSettings) -> list[str]:
        return list(dict.fromkeys(settings.repos))

    @classmethod
    def read(cls, body: bytes) -> Answer:
        repository = decode_json(body, Repository)
        return Answer(Outcome.OK, [Record(str(repository.id), msgspec.json.encode(repository))])

    async def due_boards(self) -> list[str]:
        """As many as the hour's allowance has left, the longest unread first."""
        history = self.memory.fetches()
        if any(self._cursor(board).limited_until > time.time() for board in history):
            return []
        hour_ago = datetime.now(UTC) - timedelta(hours=1)
        used = sum(fetch.observed_at > hour_ago for fetches in history.values() for fetch in fetches)
        allowed = REQUESTS_AN_HOUR if self.settings.token else ANONYMOUS_REQUESTS_AN_HOUR
        last_asked = {board: fetches[-1].observed_at.timestamp() for board, fetches in history.items()}
        boards = sorted(self.watched_boards(self.settings), key=lambda board: last_asked.get(board, 0))
        return boards[: max(0, allowed - used)]

    async def fetch(self, board: str) -> Answer:
        if self._limited_until > time.time():
            raise FetchError("not asked, since GitHub's rate limit is reached")
        cursor = self._cursor(board)
        headers = {"Accept": "application/vnd.github+json"}
        if self.settings.token:
            headers["Authorization"] = f"Bearer {self.settings.token.get_secret_value().strip()}"
        if cursor.etag and cursor.repository_id in self.memory.stored_ids():
            headers["If-None-Match"] = cursor.etag
        url = rebase(f"https://api.github.com/repos/{board}", self.settings.base_url)
        reply = await self.client.get_reply(url, headers, accept=(HTTPStatus.NOT_MODIFIED, *LIMITED))

        if reply.status in LIMITED:
            cursor.limited_until = self._limited_until = _end_of_limit(reply)
            detail = f"HTTP {reply.status} from GitHub" + (": its rate limit" if cursor.limited_until else "")
            return Answer(Outcome.FAILED, detail=detail, cursor=msgspec.json.encode(cursor).decode())
        if reply.status == HTTPStatus.NOT_MODIFIED and "If-None-Match" in headers:
            return Answer(Outcome.OK, [Record(cursor.repository_id, None)])
        records = self.read(reply.body).records
        cursor = Cursor(records[0].source_id, reply.headers.get("ETag", ""))
        return Answer(Outcome.OK, records, cursor=msgspec.json.encode(cursor).decode())

    def _cursor(self, board: str) -> Cursor:
        return msgspec.json.decode(self.memory.cursor(board) or "{}", type=Cursor)


def _end_of_limit(reply: Reply) -> float:
    """Zero where the refusal is about this repository, not the rate."""
    retry_after, reset = (reply.headers.get(name, "") for name in ("Retry-After", "X-RateLimit-Reset"))
    if retry_after.isdecimal():
        end = time.time() + float(retry_after)
    elif reset.isdecimal() and reply.headers.get("X-RateLimit-Remaining") == "0":
        end = float(reset)
    else:
        return 0
    return min(end, time.time() + LONGEST_WAIT_SECONDS)
