"""python -m benchmarks.statistics [--markets 200] [--companies 14] [--postings 45] [--days 60]"""

import argparse
from collections import defaultdict
from statistics import fmean

import duckdb

from benchmarks.statistics.models import build, observe
from jobmarket.simulation import TRUE_MEDIAN_DAYS, Market, MarketPlan
from jobmarket.simulation.lifetimes import share_open
from jobmarket.sql import query

ROLES = ["data_engineer", "analytics_engineer", "software", "sales"]
# One true role under two names. Slow companies mostly use the first, and quick ones the second.
TWINS = """
    create or replace table int_times_at_risk as
    select times.* replace (twin as role, twin as core_role)
    from int_times_at_risk as times
    inner join (
        select
            posting_key,
            if((md5_number(job_key) % 5 > 0) = (pace < 1), 'data_engineer', 'analytics_engineer') as twin
        from int_read_postings where role = 'software'
    ) using (posting_key)
"""


def play(connection: duckdb.DuckDBPyConnection, plan: MarketPlan) -> bool:
    """Keep the market's times and forecasts, and say whether its twin roles were told apart."""
    observe(connection, Market(plan))
    build(connection, "int_times_at_risk", "int_forecasts")
    kept = {
        "all_times": f"select '{plan.seed}' as dimension, role as value, * from int_times_at_risk "
        f"where role in {ROLES}",
        "all_forecasts": "from int_forecasts",
    }
    for table, rows in kept.items():
        connection.execute(
            f"create table if not exists {table} as {rows} limit 0; insert into {table} {rows}"
        )
    connection.execute(TWINS)
    build(connection, "role_comparisons")
    # Before the correction for many pairs, which could only lower the count.
    return connection.sql("select bool_or(p_value < 0.05) from role_comparisons").fetchall() == [(True,)]


def coverage(connection: duckdb.DuckDBPyConnection) -> dict[str, list[bool]]:
    """For each estimate, whether each market's and role's interval holds the truth."""
    connection.execute("create view int_grouped_times as from all_times")
    build(connection, "survival_curves", "time_to_close")
    covered = defaultdict(list)
    for row in query(connection, "from time_to_close"):
        median = TRUE_MEDIAN_DAYS[row["value"]]
        if row["median_days"] is not None:
            covered["the median"].append(row["median_low"] <= median <= (row["median_high"] or median))
        for days in (14, 30):
            if row[share := f"closed_in_{days}_days"] is not None:
                covered[share].append(
                    row[f"{share}_low"] <= 1 - share_open(median, days) <= row[f"{share}_high"]
                )
    return covered


def print_forecasts(connection: duckdb.DuckDBPyConnection) -> None:
    connection.execute("create or replace table int_forecasts as from all_forecasts")
    build(connection, "forecast_record")
    connection.sql("from forecast_record order by fifth").show()
    connection.sql(
        "select weighted_avg(brier_score, jobs) as brier_score, "
        "weighted_avg(constant_brier_score, jobs) as constant_brier_score from forecast_record"
    ).show()


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name, default in {"markets": 200, "companies": 14, "postings": 45, "days": 60}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    size = parser.parse_args()
    connection = duckdb.connect(config={"threads": 1})
    shape = {"days": size.days, "companies": size.companies, "postings_per_board": size.postings}
    plans = [MarketPlan(seed, **shape, hackernews=False, remoteok=False) for seed in range(size.markets)]
    told_apart = [play(connection, plan) for plan in plans]
    print(f"Roles that differ only in their employers, called different: {fmean(told_apart):.1%}")
    for name, hits in coverage(connection).items():
        print(f"Intervals of {name} that cover the truth: {fmean(hits):.1%} of {len(hits)}")
    print_forecasts(connection)


if __name__ == "__main__":
    main()
