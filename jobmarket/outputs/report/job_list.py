"""The jobs that the page carries. They stay in DuckDB until they are JSON, since there can be 100,000."""

import base64
import gzip
from dataclasses import dataclass
from pathlib import Path

import msgspec

from jobmarket.outputs.report.formats import LONGEST_LINK, WEB_LINK
from jobmarket.outputs.report.market import Market, Row
from jobmarket.outputs.search.keys import POSTING_SUFFIX
from jobmarket.outputs.search.order import best_first
from jobmarket.outputs.words import stated_pay
from jobmarket.warehouse.health import STALE_AFTER

# Beyond the user's own, which all go in: the marked jobs, and the watched ones that are open or new.
MOST_OTHER_JOBS = 5000
MOST_EVENTS = 12
YEAR_LIMITS = [0, 1, 2, 3, 4, 5, 7, 10]


@dataclass(frozen=True)
class JobList:
    """What goes with the temporary table `page_postings`."""

    # By a posting's `payIndex`: its pay a year, and the employer's own figures where those differ.
    pay: list[tuple[str, str]]
    is_empty: bool
    left_out: int
    hidden: int


def list_jobs(market: Market) -> JobList:
    market.rows(
        _sql("chosen_jobs").format(best_first=best_first("judged")),
        market.related_roles,
        market.new_since,
        MOST_OTHER_JOBS,
    )
    market.rows(
        _sql("page_postings").format(posting_suffix=POSTING_SUFFIX),
        YEAR_LIMITS,
        market.as_of and market.as_of - STALE_AFTER,
        MOST_EVENTS,
        WEB_LINK,
        LONGEST_LINK,
    )
    figures = market.rows("select distinct payIndex, unnest(figures) from page_postings order by payIndex")
    (totals,) = market.rows(
        """
        select
            count(*) filter (mark = 'hidden') as hidden,
            count(*) - hidden - (select count(*) from chosen_jobs) as left_out
        from jobs left join marks using (job_key)
        """
    )
    return JobList([_pay(market, row) for row in figures], not figures, totals["left_out"], totals["hidden"])


def packed(market: Market, job_list: JobList) -> str:
    """The names of the postings' fields, a row of values for each, and the pay: JSON, gzipped, in base64."""
    fields = market.rows("describe select * exclude (figures, rank) from page_postings")
    names = [field["column_name"] for field in fields]
    values = ", ".join(f'"{name}"' for name in names)
    rows = market.rows(f"select json_array({values}) as json from page_postings order by rank, merit")
    json = msgspec.json.encode([names, [msgspec.Raw(row["json"]) for row in rows], job_list.pay])
    return base64.b64encode(gzip.compress(json, compresslevel=3, mtime=0)).decode()


def _sql(name: str) -> str:
    return (Path(__file__).parent / "queries" / f"{name}.sql").read_text(encoding="utf-8")


def _pay(market: Market, figures: Row) -> tuple[str, str]:
    low, high = (figures[end] and market.money(figures[end]) for end in ("annual_min", "annual_max"))
    if low and high:
        yearly = low if low == high else f"{low}–{high}"
    else:
        yearly = f"from {low}" if low else f"up to {high}" if high else ""
    is_converted = (figures["salary_currency"], figures["salary_period"]) != (market.currency, "year")
    return (
        yearly + (" OTE" if yearly and figures["salary_is_ote"] else ""),
        stated_pay(figures) if is_converted else "",
    )
