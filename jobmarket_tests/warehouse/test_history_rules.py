"""The rules of history, a board to each, all in one build."""

import json

import pytest

from jobmarket.settings import Settings
from jobmarket_tests.answers import archive_of, at, greenhouse, greenhouse_job, remoteok, thread

TWENTY = list(range(1, 21))
FULL = greenhouse(TWENTY)

UNTRUSTED = {
    "blocked": (b"<html>Just a moment</html>", "failed"),
    "cut": (json.dumps(FULL).encode()[:900], "failed"),
    "miscounted": (greenhouse(TWENTY[:18], total=20), "partial"),
    "repeated": (greenhouse([*TWENTY[:18], 1, 2]), "partial"),
    "nameless": (greenhouse([*TWENTY[:19], {"title": "No id"}]), "ok"),
    "short": (greenhouse(TWENTY[:10]), "held"),
    "empty": (greenhouse([]), "held"),
}


def without(job, field):
    return {name: value for name, value in job.items() if name != field}


STUB = {"bulletFields": ["R-1"]}
PAID = greenhouse_job(
    1,
    application_deadline=str(at(30)),
    pay_input_ranges=[{"min_cents": 6_000_000, "max_cents": 9_000_000, "currency_type": "JPY"}],
)
INLINE_IMAGE = f"&lt;img src='data:image/png;base64,{'QUJD' * 80_000}'&gt;You write SQL."

BOARDS = {
    "tiny": {39: greenhouse([1, 2]), 40: greenhouse([])},
    "tiny-gone": {38: greenhouse([1, 2]), 39: greenhouse([]), 40: greenhouse([])},
    "replaced": {39: FULL, 39.5: greenhouse(range(21, 81)), 39.501: greenhouse(range(21, 81))},
    "weekly": {day: greenhouse(range(day - 11, day + 9)) for day in range(12, 41, 7)},
    "slept": {0: FULL, 1: greenhouse(TWENTY[:10]), 21: greenhouse(TWENTY[:4]), 40: greenhouse(TWENTY[:4])},
    "stub": {38: greenhouse([1, 2, STUB]), 39: greenhouse([1, STUB]), 40: greenhouse([1, STUB])},
    "yen": {40: greenhouse([PAID])},
    **{
        name: {0: greenhouse([PAID]), 40: greenhouse([job])}
        for name, job in {
            "nulled": PAID | dict.fromkeys(["application_deadline", "pay_input_ranges", "location"]),
            "blanked": PAID | {"application_deadline": "", "pay_input_ranges": [], "location": {"name": ""}},
            "unsaid": without(greenhouse_job(1), "location"),
        }.items()
    },
    "mended": {
        40: json.dumps(
            greenhouse([greenhouse_job(1, title="Caf? Engineer"), greenhouse_job(2, content=INLINE_IMAGE)])
        )
        .encode()
        .replace(b"Caf?", b"Caf\xe9")
    },
    **{name: {39: FULL, 40: body} for name, (body, _) in UNTRUSTED.items()},
    "reopens": {0: FULL, 1: greenhouse(TWENTY[1:]), 2: FULL, 40: FULL},
    "believed": {
        0: FULL,
        1: greenhouse(TWENTY[:10]),
        1.5: greenhouse(TWENTY[:10]),
        2: greenhouse(TWENTY[:10]),
    },
    "recovers": {0: FULL, 1: greenhouse(TWENTY[:10]), 2: FULL, 40: FULL},
    "moved": {0: FULL, 1: greenhouse([]), 3: greenhouse([]), 40: greenhouse([])},
    "back": {0: FULL, 1: b"", 3: b"", 40: FULL},
    "asleep": {0: FULL, 40: b""},
    "removed": {0: FULL},
    "adds": {0: FULL, 1: greenhouse([21], total=9), 2: FULL},
    "noise": {
        0: greenhouse([greenhouse_job(1)]),
        1: greenhouse([greenhouse_job(1, updated_at="2026-03-02", title=" Data Engineer 1\n")]),
        2: greenhouse([greenhouse_job(1, absolute_url="https://jobs.example/1?utm_source=x&gh_src=y")]),
        3: greenhouse([greenhouse_job(1, content="&lt;div class=a&gt;You  write &lt;b&gt;SQL&lt;/b&gt;.")]),
        4: greenhouse([without(greenhouse_job(1, first_published="2026-03-04T00:00:00Z"), "content")]),
    },
    "edited": {
        0: greenhouse([greenhouse_job(1)]),
        1: greenhouse([greenhouse_job(1, title="Staff Data Engineer")]),
        2: greenhouse([greenhouse_job(1)]),
    },
    "expires": {0: greenhouse([1]), 40: greenhouse([greenhouse_job(1, application_deadline=str(at(30)))])},
    "odd": {
        40: json.dumps(
            greenhouse(
                [
                    greenhouse_job(1, title="IngÃ©nieur Data &amp; BI", absolute_url="javascript:alert(1)"),
                    greenhouse_job(2, location="Lisbon", first_published="soon", departments=7, offices={}),
                    greenhouse_job(3, title="Half an emoji \ud83d"),
                    greenhouse_job(4, absolute_url="https://jobs.example/?utm_medium=a&gh_jid=4#top"),
                    greenhouse_job(5, title="Red \x1b[31m\x00", first_published="999999-01-01"),
                ]
            )
        ).encode()
    },
}

OTHER_FETCHES = [
    # An old copy that was never seen, and then one that was.
    ("remoteok", "all", 1, remoteok(range(140, 240), 0)),
    ("remoteok", "all", 2, remoteok(range(100, 200), 0)),
    ("remoteok", "all", 3, remoteok(range(140, 240), 0)),
    ("remoteok", "all", 4, remoteok(range(100, 200), 0)),
    ("remoteok", "all", 38, remoteok(range(1, 21), 37)),
    ("remoteok", "all", 39, remoteok([n for n in range(4, 24) if n not in (6, 15)], 37)),
    ("remoteok", "all", 40, remoteok([])),
    ("remoteok", "data", 38, remoteok([2, 15], 37)),
    ("remoteok", "data", 40, remoteok([2, 15], 37) + remoteok([900], -5)[1:]),
    ("hackernews", "100", 0, thread(100, {101: "A | Designer", 102: "B | Designer"}, 0)),
    ("hackernews", "100", 1, thread(100, {101: "A | Designer"}, 0)),
    ("hackernews", "200", 31, thread(200, {201: "C | Designer<p>Hello"}, 31)),
]


@pytest.fixture(scope="module")
def rows(builder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    fetches = [
        ("greenhouse", board, day, body) for board, days in BOARDS.items() for day, body in days.items()
    ]
    sources = {"greenhouse": {"boards": list(BOARDS.keys() - {"removed"})}, "remoteok": {}, "hackernews": {}}
    builder.build(archive_of(folder / "archive", fetches + OTHER_FETCHES), Settings(sources=sources))
    with builder.keep(folder) as connection:
        yield lambda sql: connection.sql(sql).fetchall()


def spells(rows, key):
    return rows(
        "select first_seen_at, last_seen_at, ended_at, end_reason, is_reopening "
        f"from posting_spells where posting_key = '{key}' order by spell_number"
    )


def statuses(rows, board):
    return rows(f"select status, end_reason, count(*) from postings where board = '{board}' group by all")


@pytest.mark.parametrize("board", UNTRUSTED)
def test_an_untrusted_answer_closes_nothing(rows, board):
    outcomes = rows(f"select outcome from fetches where board = '{board}' order by observed_at")
    assert outcomes == [("ok",), (UNTRUSTED[board][1],)]
    assert statuses(rows, board) == [("open", None, 20)]
    assert not rows(f"from posting_history where posting_key like '%:{board}:%' and valid_to is not null")


def test_a_posting_closes_and_reopens(rows):
    assert spells(rows, "greenhouse:reopens:1") == [
        (at(0), at(0), at(1), "closed", False),
        (at(2), at(40), None, None, True),
    ]


def test_a_drop_is_believed_after_20_hours_and_dates_from_its_first_miss(rows):
    outcomes = rows("select outcome from fetches where board = 'believed' order by observed_at")
    assert outcomes == [("ok",), ("held",), ("held",), ("ok",)]
    assert spells(rows, "greenhouse:believed:20") == [(at(0), at(0), at(1), "closed", False)]
    assert rows("select valid_to from posting_history where posting_key = 'greenhouse:believed:20'") == [
        (at(2),)
    ]


@pytest.mark.parametrize("board", ["recovers", "back"])
def test_a_board_that_comes_back_loses_nothing(rows, board):
    assert spells(rows, f"greenhouse:{board}:20") == [(at(0), at(40), None, None, False)]


@pytest.mark.parametrize("board", ["moved", "removed"])
def test_a_lost_board_leaves_its_postings_unknown(rows, board):
    assert statuses(rows, board) == [("unknown", "board_lost", 20)]
    assert rows(f"select is_lost from boards where board = '{board}'") == [(True,)]


def test_one_failure_after_a_long_sleep_loses_no_board(rows):
    assert statuses(rows, "asleep") == [("open", None, 20)]
    assert rows("select is_lost from boards where board = 'asleep'") == [(False,)]


def test_an_untrusted_answer_can_add_a_posting(rows):
    assert spells(rows, "greenhouse:adds:21") == [(at(1), at(1), at(2), "closed", False)]


def test_what_no_reader_would_notice_makes_no_version(rows):
    assert rows("select valid_from, valid_to from posting_history where posting_key like '%:noise:1'") == [
        (at(0), None)
    ]
    assert rows("select description, posted_at::date::text from postings where board = 'noise'") == [
        ("You write SQL.", "2026-02-20")
    ]


def test_each_edit_makes_a_version_but_no_spell(rows):
    versions = "select title, valid_from, valid_to from posting_history where posting_key like '%:edited:1'"
    assert rows(f"{versions} order by 2") == [
        ("Data Engineer 1", at(0), at(1)),
        ("Staff Data Engineer", at(1), at(2)),
        ("Data Engineer 1", at(2), None),
    ]
    assert len(spells(rows, "greenhouse:edited:1")) == 1


def test_a_passed_deadline_is_not_a_closure(rows):
    assert statuses(rows, "expires") == [("unknown", "expired", 1)]


def test_odd_records_cost_only_their_odd_fields(rows):
    found = rows("select title, url, posted_at is null from postings where board = 'odd' order by source_id")
    assert found[0] == ("Ingénieur Data & BI", None, False)
    assert found[1] == ("Data Engineer 2", "https://jobs.example/2", True)
    assert found[2][0] == "Half an emoji \ufffd"
    assert found[3][1] == "https://jobs.example/?gh_jid=4#top"
    assert found[4][0].startswith("Red")
    assert found[4][0].isprintable()
    assert len(found) == 5


@pytest.mark.parametrize(
    ("number", "status"),
    [
        pytest.param(1, "unknown", id="pushed out"),
        pytest.param(6, "unknown", id="left with only two older ones staying"),
        pytest.param(15, "closed", id="left from inside, though a tag feed still shows it"),
        pytest.param(2, "open", id="pushed out, but young and in a tag feed"),
        pytest.param(900, "unknown", id="old, and only in a tag feed"),
        pytest.param(20, "open", id="missing only from an empty answer"),
    ],
)
def test_a_window_closes_only_on_evidence(rows, number, status):
    assert rows(f"select status from postings where posting_key = 'remoteok:{number}'") == [(status,)]


def test_a_thread_closes_deleted_posts_and_lapses_when_the_next_is_up(rows):
    assert rows(
        "select source_id, title, end_reason from postings where source = 'hackernews' order by 1"
    ) == [
        ("101", "Designer", "left_window"),
        ("102", "Designer", "closed"),
        ("201", "Designer", None),
    ]


def test_an_empty_answer_from_a_small_board_is_believed_like_a_drop(rows):
    assert statuses(rows, "tiny") == [("open", None, 2)]
    assert spells(rows, "greenhouse:tiny-gone:1") == [(at(38), at(38), at(39), "closed", False)]


def test_arrivals_do_not_dilute_a_drop(rows):
    assert statuses(rows, "replaced") == [("open", None, 80)]


def test_a_drop_is_believed_by_id_whatever_follows_it(rows):
    assert sorted(statuses(rows, "weekly")) == [("closed", "closed", 21), ("open", None, 27)]
    assert spells(rows, "greenhouse:weekly:1") == [(at(12), at(12), at(19), "closed", False)]
    assert rows("select is_lost from boards where board = 'weekly'") == [(False,)]
    assert spells(rows, "greenhouse:slept:20") == [(at(0), at(0), at(1), "closed", False)]
    assert spells(rows, "greenhouse:slept:10") == [(at(0), at(1), at(21), "closed", False)]


def test_a_lasting_entry_without_an_id_delays_a_closure_by_a_day(rows):
    assert spells(rows, "greenhouse:stub:2") == [(at(38), at(38), at(39), "closed", False)]
    assert rows("select valid_to from posting_history where posting_key = 'greenhouse:stub:2'") == [(at(40),)]


def test_a_stale_copy_of_a_window_closes_nothing(rows):
    assert not rows("from posting_spells where posting_key like 'remoteok:___' and end_reason = 'closed'")


@pytest.mark.parametrize("board", ["nulled", "blanked", "unsaid"])
def test_a_null_or_empty_value_takes_the_old_one_away(rows, board):
    [row] = rows(f"select status, expires_at, salary_max, location from postings where board = '{board}'")
    kept = ("unknown", at(30), 9_000_000, "Austin, TX")
    assert row == (kept if board == "unsaid" else ("open", None, None, None))


def test_yen_have_no_cents(rows):
    pay = "select salary_min, salary_currency, salary_period from postings where board = 'yen'"
    assert rows(pay) == [(6_000_000, "JPY", "year")]


def test_a_stray_byte_or_an_inline_image_costs_nothing_else(rows):
    assert rows("select title, description from postings where board = 'mended' order by source_id") == [
        ("Café Engineer", "You write SQL."),
        ("Data Engineer 2", "You write SQL."),
    ]
