"""The published copy as the sections see it: queries, and the names and formats that they share."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from duckdb import DuckDBPyConnection

from jobmarket.extraction.roles import DATA_ROLES
from jobmarket.outputs.report.formats import calendar_day, money
from jobmarket.sql import query

Row = dict[str, Any]

NEW_FOR_DAYS = 3
# Less than a day, so that tomorrow's run counts as a second day even if it starts early.
FIRST_DAY = timedelta(hours=20)


class Market:
    def __init__(self, published: DuckDBPyConnection, timezone: str) -> None:
        self.published = published
        self.zone = ZoneInfo(timezone)
        (about,) = self.rows("from about")
        self.as_of: datetime | None = about["as_of"]
        self.watching_since: datetime | None = about["watching_since"]
        self.currency: str = about["currency"]
        self.is_simulated = bool(about["is_simulated"])
        self.has_profile = bool(self.rows("select 1 from jobs where fit is not null limit 1"))
        self.roles = {role["role"]: role for role in self.rows("from roles order by jobs desc, role")}
        self.watched_roles = [name for name, role in self.roles.items() if role["is_watched"]]
        self.related_roles = [
            name for name in self.roles if name in DATA_ROLES and name not in self.watched_roles
        ]

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return query(self.published, sql, *parameters)

    @property
    def is_first_day(self) -> bool:
        return not self.as_of or not self.watching_since or self.as_of - self.watching_since < FIRST_DAY

    @property
    def new_since(self) -> datetime | None:
        """What the first day found is the standing stock, and is never new."""
        if not self.as_of or not self.watching_since:
            return None
        return max(self.as_of - timedelta(days=NEW_FOR_DAYS), self.watching_since + FIRST_DAY)

    @property
    def scopes(self) -> list[str]:
        """The scopes that a panel offers, the watch first."""
        return ["watched", *self.watched_roles, *self.related_roles, "all"]

    def label(self, scope: str) -> str:
        if scope in self.roles:
            return str(self.roles[scope]["label"])
        return {"watched": "Your watch", "all": "All roles"}.get(scope, scope)

    def money(self, amount: float | None) -> str:
        return money(amount, self.currency)

    def local(self, moment: datetime) -> datetime:
        return moment.replace(tzinfo=UTC).astimezone(self.zone)

    def day(self, moment: datetime | None) -> str:
        return calendar_day(self.local(moment)) if moment else "never"

    def day_of(self, seconds: int) -> str:
        return self.day(datetime.fromtimestamp(seconds, UTC))

    def minute(self, moment: datetime | None) -> str:
        return f"{self.day(moment)}, {self.local(moment):%H:%M}" if moment else "never"
