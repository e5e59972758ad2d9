"""The watch, applied to titles and places alone. The rules are the warehouse's own macros."""

import json
from collections.abc import Collection, Mapping, Sequence

import duckdb
import pyarrow as pa
import xxhash

from jobmarket.extraction.facts import LONGEST_TITLE, Content, rules_version
from jobmarket.extraction.identity import company_key
from jobmarket.extraction.roles import DATA_ROLES, RoleReader
from jobmarket.extraction.text import clean_line
from jobmarket.settings import Settings
from jobmarket.sources.catalog.focus import Headline, Picks
from jobmarket.sql import scalar
from jobmarket.warehouse.database import DUCKDB_CONFIG
from jobmarket.warehouse.enrichment import read_batch
from jobmarket.warehouse.watch import attach_rules

TITLES = pa.schema({"sent": pa.string(), "title": pa.string(), "roles": pa.list_(pa.string())})


class WatchFocus:
    def __init__(self, settings: Settings) -> None:
        watch = settings.watch
        self._vocabulary = json.dumps({"roles": settings.roles, "skills": {}})
        self.key = xxhash.xxh3_64_hexdigest(f"{rules_version()} {self._vocabulary} {watch!r}".encode())
        names = (
            name for role in watch.roles for name in settings.roles.get(role) or [settings.role_labels[role]]
        )
        # An empty phrase finds everything, as an empty watch does.
        self.phrases: Sequence[str] = list(dict.fromkeys(map(str.lower, [*names, *watch.include_words]))) or [
            ""
        ]
        self._roles = RoleReader(settings.roles)
        self._connection = duckdb.connect(config=DUCKDB_CONFIG | {"threads": 1})
        attach_rules(self._connection, watch)
        self._judged_titles: set[str] = set()
        self._watched_titles: set[str] = set()
        self._described_titles: set[str] = set()

    def pick(self, headlines: Mapping[str, Headline], company: str) -> Picks:
        self._judge_titles({headline.title for headline in headlines.values()} - self._judged_titles)
        of_role = [headline for headline in headlines.values() if headline.title in self._watched_titles]
        described = {key for key, headline in headlines.items() if headline.title in self._described_titles}
        return Picks(self._count_fitting(of_role, company) if of_role else 0, described)

    def _judge_titles(self, sent: Collection[str]) -> None:
        if not sent:
            return
        titles = [clean_line(title[:LONGEST_TITLE]) for title in sent]
        roles = list(map(self._roles.roles, titles))
        self._connection.register("titles", pa.table([list(sent), titles, roles], schema=TITLES))
        watched = "select sent from titles where rules.has_watched_role(titles, rules.watch())"
        found = {title for (title,) in self._connection.execute(watched).fetchall()}
        related = {title for title, its in zip(sent, roles, strict=True) if set(its) & set(DATA_ROLES)}
        self._judged_titles.update(sent)
        self._watched_titles |= found
        self._described_titles |= found | related

    def _count_fitting(self, headlines: list[Headline], company: str) -> int:
        rows = [
            Content("catalog")._asdict()
            | {"content_id": "", "company": company}
            | {field: clean_line(text) or None for field, text in headline._asdict().items()}
            for headline in headlines
        ]
        facts = read_batch(pa.RecordBatch.from_pylist(rows), self._vocabulary)
        others = pa.array([row["other_locations"] for row in rows], pa.string())
        self._connection.register("facts", facts.append_column("other_locations", others))
        # Only its text could say whether it sponsors a visa, so it is taken to.
        judging = """
            with postings as (
                select * replace (true as offers_visa), ? as company_key, null as annual_max from facts
            )

            select count(*) from postings where rules.fits_watch(postings, rules.watch())
            """
        return int(scalar(self._connection, judging, company_key(company)))
