"""What a source must say about itself. Its asset, checks and contract test follow from this."""

from abc import ABC, abstractmethod
from datetime import UTC, datetime, timedelta
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, HttpUrl

from jobmarket.http.client import Client
from jobmarket.observations import Answer, BoardRules, Memory
from jobmarket.sources.polling import PollCap


class SourceSettings(BaseModel):
    """A `[sources.<name>]` table. A source overrides the defaults to state its provider's limits."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    base_url: HttpUrl | None = None
    concurrency: int = Field(4, ge=1, le=64)
    requests_per_second: float = Field(5, gt=0)


SettingsT = TypeVar("SettingsT", bound=SourceSettings)


class Source(ABC, Generic[SettingsT]):
    """One outside service. An instance lives for one round of fetching."""

    name: ClassVar[str]
    # How the provider is credited wherever its postings show.
    title: ClassVar[str]
    settings_type: ClassVar[type[SourceSettings]]
    # The source's table in a new user's settings file, as commented TOML.
    starter_settings: ClassVar[str]
    # What `status` should always say about the source.
    caveat: ClassVar[str] = ""
    # A sensor looks for news this often. Without it, the daily run is enough.
    poll_every: ClassVar[timedelta | None] = None
    # The provider's terms. A source that has reached one of them is not asked.
    poll_caps: ClassVar[tuple[PollCap, ...]] = ()
    # Where each board has a host of its own, and the provider counts the requests to all of them together.
    limits_span_hosts: ClassVar[bool] = False
    # The answer is a small sample that may stand still or shrink without anything being wrong.
    is_fixed_sample: ClassVar[bool] = False
    # False where no record is a posting, so that there is no postings model to read.
    has_postings: ClassVar[bool] = True

    def __init__(self, settings: SettingsT, client: Client, memory: Memory) -> None:
        self.settings = settings
        self.client = client
        self.memory = memory
        # The watch's key, where only some descriptions are kept. A tag holds for that watch alone.
        self.kept_for: str | None = None

    @classmethod
    @abstractmethod
    def rules(cls, board: str) -> BoardRules: ...

    @classmethod
    @abstractmethod
    def watched_boards(cls, settings: SettingsT) -> list[str]:
        """The boards that the settings name."""

    @classmethod
    def watches(cls, settings: SettingsT, board: str) -> bool:
        """Whether the settings still ask for an archived board."""
        return board in cls.watched_boards(settings)

    @classmethod
    def naming_only(cls, table: SourceSettings | None, setting: str, entry: str) -> SourceSettings:
        """The user's table with this entry as its only board."""
        values = table.model_dump(exclude_unset=True) if table else {}
        lists = [name for name in cls.settings_type.model_fields if name.endswith("boards")]
        return cls.settings_type(**values | {name: [] for name in lists} | {setting: [entry]})

    @classmethod
    def board_named(cls, name: str) -> str:
        """Today's name for a board that was archived or recorded under `name`."""
        return name

    @classmethod
    @abstractmethod
    def read(cls, body: bytes) -> Answer:
        """Split one answer, fetched or recorded, into records. Raises FetchError if it is unusable."""

    async def due_boards(self) -> list[str]:
        """The boards to fetch now."""
        return self.watched_boards(self.settings)

    @abstractmethod
    async def fetch(self, board: str) -> Answer:
        """Ask for one board. Raises FetchError if there is no usable answer."""

    async def has_news(self) -> bool:
        """Whether a sensor should start a run now: by default, once `poll_every` has passed."""
        if self.poll_every is None:
            return False
        latest = [fetches[-1].observed_at for fetches in self.memory.fetches().values() if fetches]
        return not latest or datetime.now(UTC) - max(latest) >= self.poll_every
