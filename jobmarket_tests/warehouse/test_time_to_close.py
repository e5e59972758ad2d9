"""Time to close, held to lifelines, to the simulator's truth and to cases worked by hand."""

import random

import pandas as pd
import pytest
from lifelines import KaplanMeierFitter
from lifelines.statistics import logrank_test
from lifelines.utils import median_survival_times

from jobmarket.outputs.published import open_published
from jobmarket.simulation import TRUE_MEDIAN_DAYS, Market, MarketPlan
from jobmarket.sql import query
from jobmarket.warehouse.database import append
from jobmarket_tests.answers import archive_of, greenhouse, greenhouse_job

SEEDS = range(30)
ROLES = ["data_engineer", "analytics_engineer", "software", "sales"]


def assert_agrees_with_lifelines(connection, group, times):
    curve = pd.DataFrame(query(connection, f"from survival_curves where {group} order by age_days"))
    (estimate,) = query(connection, f"from time_to_close where {group}")
    start = curve.age_days[0]
    times = times[times.exit_days > start]
    fitted = KaplanMeierFitter().fit(
        times.exit_days, times.has_closed, entry=times.entry_days.clip(lower=start)
    )
    band = fitted.confidence_interval_.loc[curve.age_days[1:]]
    assert len(curve) > 100
    assert list(curve.survival) == pytest.approx(list(fitted.predict(curve.age_days)), abs=1e-3)
    assert list(curve.survival_low[1:]) == pytest.approx(list(band.iloc[:, 0]), abs=1e-3)
    assert list(curve.survival_high[1:]) == pytest.approx(list(band.iloc[:, 1]), abs=1e-3)
    medians = [fitted.median_survival_time_, *median_survival_times(fitted.confidence_interval_).iloc[0]]
    assert [estimate[f"median_{end}"] for end in ("days", "low", "high")] == pytest.approx(medians, abs=0.01)


def test_the_recorded_history(history_home):
    with open_published(history_home.published_database) as published:
        (overall,) = query(published, "from time_to_close where dimension = 'all'")
        assert (overall["postings"], overall["closures"]) == (4174, 987)
        assert overall["median_days"] == pytest.approx(48.0, abs=1)
        assert_agrees_with_lifelines(
            published, "dimension = 'all'", pd.DataFrame(query(published, "from times_at_risk"))
        )


def simulated_times(seed):
    """(role, entry, exit, closed) for a daily observer, by the same conventions as the mart."""
    plan = MarketPlan(
        seed, days=60, companies=30, second_city_rate=0, outage_rate=0, hackernews=False, remoteok=False
    )
    market = Market(plan)
    postings = {(posting.board, posting.source_id): posting for posting in market.postings}
    for spell in market.expected_spells():
        posting = postings[spell.board, spell.source_id]
        born = plan.day_of(posting.posted_at)
        left = (
            spell.last_seen_day if spell.closed_day is None else (spell.last_seen_day + spell.closed_day) / 2
        )
        if spell.spell_number == 1 and left > spell.first_seen_day and posting.role in ROLES:
            yield posting.role, spell.first_seen_day - born, left - born, spell.closed_day is not None


def lifetimes(count, mean_days, seed):
    draw = random.Random(seed)
    days = [1 + int(draw.expovariate(1 / mean_days)) for _ in range(count)]
    return [(0, min(day, 60), day <= 60) for day in days]


# By role: ties and censoring, but no late entry, which lifelines' log-rank test cannot take.
COMPARED = {
    "data_engineer": lifetimes(300, 50, 1),
    "analytics_engineer": lifetimes(200, 35, 2),
    "data_scientist": lifetimes(300, 50, 1),
    "data_analyst": lifetimes(6, 2, 3),
}
AWKWARD = {
    "first to arrive closes alone": [(0, 0.1, True), *[(1, 1 + day, True) for day in range(1, 41)]],
    "most stay open": [*[(0, day, True) for day in range(1, 13)], *[(0, 30, False)] * 40],
    "only old ones": [(100, 100 + day, True) for day in range(1, 41)],
    "few closures": [(0, day, day < 10) for day in range(1, 41)],
    "never together": [(day, day + 1.5, True) for day in range(40)] + [(0, 2, False)] * 10,
}


@pytest.fixture(scope="module")
def estimates(builder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("estimates")
    builder.build(archive_of(folder / "archive", []))
    rows = [(None, f"{role} {seed}", *time) for seed in SEEDS for role, *time in simulated_times(seed)]
    rows += [(role, None, *time) for role, times in COMPARED.items() for time in times]
    rows += [(None, name, *time) for name, times in AWKWARD.items() for time in times]
    with builder.connect() as connection:
        full_rows = [
            (str(key), entry, exit_, closed, role, None, None, company, None, None)
            for key, (role, company, entry, exit_, closed) in enumerate(rows)
        ]
        append(connection, "intermediate.int_times_at_risk", full_rows)
    assert builder.dbt("run", "--select", "int_risk_sets+").success
    with builder.keep(folder) as connection:
        yield connection


def test_a_curve_with_late_entry_agrees_with_lifelines(estimates):
    times = pd.DataFrame(query(estimates, "from intermediate.int_times_at_risk where company = 'software 0'"))
    assert_agrees_with_lifelines(estimates, "value = 'software 0'", times)


def test_intervals_cover_the_true_medians_about_as_often_as_they_claim(estimates):
    rows = query(estimates, r"from time_to_close where dimension = 'company' and value similar to '.* \d+'")
    covered = [
        row["median_low"] <= TRUE_MEDIAN_DAYS[row["value"].split()[0]] <= row["median_high"] for row in rows
    ]
    assert len(covered) == len(SEEDS) * len(ROLES)
    assert 0.9 <= sum(covered) / len(covered) < 1


def test_the_log_rank_test_agrees_with_lifelines_and_is_put_in_words(estimates):
    rows = {
        row["other_role"]: row
        for row in query(estimates, "from role_comparisons where role = 'data_engineer'")
    }
    (_, days, closed), (_, other_days, other_closed) = (
        zip(*COMPARED[role], strict=True) for role in ("data_engineer", "analytics_engineer")
    )
    expected = logrank_test(days, other_days, closed, other_closed)
    found = rows["analytics_engineer"]
    assert (found["chi_square"], found["p_value"]) == pytest.approx(
        (expected.test_statistic, expected.p_value), abs=2e-6
    )
    assert found["finding"] == "Data engineer postings close later than analytics engineer postings."
    assert rows["data_scientist"]["finding"].startswith("No clear difference")
    assert rows["data_analyst"]["p_value"] < 0.05
    assert rows["data_analyst"]["finding"].startswith("Too few closures to tell")


@pytest.mark.parametrize(
    ("group", "median", "reason"),
    [
        ("first to arrive closes alone", 21, ""),
        ("most stay open", None, "Over half were still open at 30 days"),
        ("only old ones", None, "Too few postings were watched from their first days"),
        ("few closures", None, "Too few closures: 9 of the 10"),
        ("never together", None, "Too few postings of the same age"),
    ],
)
def test_thin_evidence_gives_no_median_and_says_why(estimates, group, median, reason):
    (row,) = query(estimates, "from time_to_close where value = ?", group)
    assert row["median_days"] == median
    assert (row["no_median_reason"] or "").startswith(reason)


def test_a_gap_in_watching_is_left_out_and_a_new_board_is_no_boom(builder, tmp_path):
    def board(*numbers):
        return greenhouse(
            [greenhouse_job(number, first_published="2026-02-19T06:00:00Z") for number in numbers]
        )

    fetches = [
        ("gappy", 0, board(1, 2, 3)),
        ("gappy", 2, board(1, 2)),
        ("gappy", 12, board(1)),
        ("gappy", 14, board(1)),
    ]
    fetches += [("new", day, board(*range(10))) for day in (13, 14)]
    builder.build(archive_of(tmp_path, [("greenhouse", *fetch) for fetch in fetches]))
    assert builder.rows("from times_at_risk where posting_key like '%gappy%' order by all") == [
        ("greenhouse:gappy:1", 10, 12, False),
        ("greenhouse:gappy:1", 22, 24, False),
        ("greenhouse:gappy:2", 10, 12, False),
        ("greenhouse:gappy:3", 10, 11, True),
    ]
    days = builder.rows(
        "select open_postings, open_like_for_like, opened, closed "
        "from daily_counts where scope = 'all' order by day"
    )
    assert days[1:3] == [(3, 16.5, 0, 0), (2, 11, 0, 1)]
    assert days[11:] == [(2, 11, 0, 0), (1, 11, 0, 0), (11, 11, 0, 0), (11, 11, 0, 0)]
