import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobmarket.extraction.pay import looks_like_pay, read_pay

YEAR_USD = ("USD", "year")


@pytest.mark.parametrize(
    ("text", "country", "expected"),
    [
        ("Salary: €52.000 - €64.000 per year", "", (52000, 64000, "EUR", "year")),
        ("$135,000 - $155,000 plus super", "AU", (135000, 155000, "AUD", "year")),
        ("PKR 250,000 - 320,000 per month", "", (250000, 320000, "PKR", "month")),
        ("$145,000+", "", (145000, None, *YEAR_USD)),
        ("Learning budget $1,000 - $2,000. Salary $140,000 - $170,000.", "", (140000, 170000, *YEAR_USD)),
        ("$230,000/year to $270,000/year", "", (230000, 270000, *YEAR_USD)),
        ("$24/hr - $40/hr", "", (24, 40, "USD", "hour")),
        ("between $80,000 and $120,000", "", (80000, 120000, *YEAR_USD)),
        ("Acme | Data Engineer | $150-190k | Remote", "", (150000, 190000, *YEAR_USD)),
        ("Acme | Data Engineer | 150-190k EUR", "", (150000, 190000, "EUR", "year")),
        ("Acme | $40M Series B | Analyst | £55k", "", (55000, 55000, "GBP", "year")),
        (
            "* Senior Analytics Engineer, Shipping Tools ($141,000 - $166,000)",
            "",
            (141000, 166000, *YEAR_USD),
        ),
        ("Salary: £45,000 - 25 days of leave", "GB", (45000, 45000, "GBP", "year")),
        ("Pay, with equity and benefits, will be $90k - $120k", "US", (90000, 120000, *YEAR_USD)),
        ("Salary: up to £70k", "GB", (None, 70000, "GBP", "year")),
        ("The salary for this role starts at $91,000.", "US", (91000, None, *YEAR_USD)),
        ("Pay\nAll packers start at $21 an hour.", "US", (21, 21, "USD", "hour")),
        ("Pay: $31p/hr to $44p/hr", "US", (31, 44, "USD", "hour")),
        ("Pay: $2,400 - $3,000 per fortnight", "NZ", (1200, 1500, "NZD", "week")),
        ("Day rate: £450 - £525", "GB", (450, 525, "GBP", "day")),
        ("Salary range\n90,000 - 110,000", "CA", (90000, 110000, "CAD", "year")),
        ("Salary (USD): $90,000 - $110,000", "CA", (90000, 110000, *YEAR_USD)),
        ("Salary: $70,000 - $90,000", "DE", (70000, 90000, *YEAR_USD)),
        ("Salary: $3,000 - $4,000 a month", "CO", (3000, 4000, "USD", "month")),
        ("Sueldo: $45,000 a $60,000 mensuales", "MX", (45000, 60000, "MXN", "month")),
        ("Lohn: CHF 110'000 - 130'000", "CH", (110000, 130000, "CHF", "year")),
        ("CTC: ₹12,00,000 - ₹18,00,000", "IN", (1.2e6, 1.8e6, "INR", "year")),
        ("Salary: 18-25 LPA", "", (1.8e6, 2.5e6, "INR", "year")),
        ("Jahresgehalt zwischen 61.000 und 72.000 Euro", "DE", (61000, 72000, "EUR", "year")),
        ("Mindestgehalt ab EUR 3.450,50 brutto pro Monat", "AT", (3450.5, None, "EUR", "month")),
        ("Rémunération : entre 45 et 55 k€ brut annuel", "FR", (45000, 55000, "EUR", "year")),
        ("Salário: R$ 9.000,00 a R$ 12.000,00", "BR", (9000, 12000, "BRL", "month")),
        ("Mức lương: 20 - 30 triệu", "VN", (20e6, 30e6, "VND", "month")),
        ("年収: 600万円〜900万円", "JP", (6e6, 9e6, "JPY", "year")),
        ("Base: $100,000 (min) - $120,000 (mid) - $140,000 (max)", "US", (100000, 140000, *YEAR_USD)),
        ("Pay ranges:\nZone A: $150k - $180k\nZone B: $130k - $160k", "US", (130000, 180000, *YEAR_USD)),
        ("Salary:\nUS: $150k - $180k\nUK: £90k - £110k", "GB", (90000, 110000, "GBP", "year")),
        ("Salary: $90k - $120k plus a $20,000 signing bonus", "US", (90000, 120000, *YEAR_USD)),
        ("The salary, excluding bonus and equity, is $90k - $120k.", "US", (90000, 120000, *YEAR_USD)),
        ("The base salary range (before equity) is $90k - $120k.", "US", (90000, 120000, *YEAR_USD)),
        ("Compensation: $110k - $132k\nBase salary: $100k - $120k", "US", (100000, 120000, *YEAR_USD)),
        ("Salary: $90k - $120k\nEquity: $40k - $200k", "US", (90000, 120000, *YEAR_USD)),
        ("Salary: $90k - $120k\nEquity\n$40k - $100k", "US", (90000, 120000, *YEAR_USD)),
        ("Salary: $90k - $120k based on experience and location", "US", (90000, 120000, *YEAR_USD)),
        ("Capital Markets Analyst - $90k - $120k", "US", (90000, 120000, *YEAR_USD)),
        ("The salary range for a Revenue Analyst is $90k - $120k.", "US", (90000, 120000, *YEAR_USD)),
    ],
)
def test_pay_in_prose(text, country, expected):
    pay = read_pay(None, f"Data Engineer\n{text}", [country] if country else [])
    assert pay
    assert (pay[:4], pay.origin, pay.is_ote) == (expected, "text", False)


@pytest.mark.parametrize(
    "text",
    [
        "We raised $20-30M last spring.",
        "Competitive salary and a $25,000 relocation allowance.",
        "Competitive pay, 401k and dental.",
        "You have closed deals of $50k - $150k.",
        "Manage a book of accounts worth $200k - $400k a year.",
        "Wellness stipend: $150 per month",
        "Staff earning under $60,000 get free cover.",
        "The city's minimum wage is $18.50 per hour.",
        "Pay is $30 per article.",
        "Acme | Data Engineer | $500k ARR | Remote",
        "We pay 40,000 drivers every week.",
        "Our customer base grew to 50,000 - 60,000 last year.",
        "Top partners earn over $2m annually.",
        "We pay up to $20,000 for fertility treatment.",
    ],
)
def test_other_money_is_not_pay(text):
    assert read_pay(None, text, ["US"]) is None


def test_on_target_earnings_are_marked_and_base_is_preferred():
    alone = read_pay(None, "Compensation: $200k - $240k OTE", [])
    both = read_pay(None, "OTE: $200k - $240k\nBase salary: $100k - $120k", [])
    assert (alone.minimum, alone.is_ote, alone.words) == (200000, True, "$200k - $240k")
    assert (both.minimum, both.maximum, both.is_ote) == (100000, 120000, False)


def entry(low, high, currency=None, period=None, label=None):
    return {"min": low, "max": high, "currency": currency, "period": period, "label": label}


@pytest.mark.parametrize(
    ("entries", "country", "expected"),
    [
        ([entry(90000, 120000, "EUR", "1 YEAR")], "", (90000, 120000, "EUR", "year")),
        ([entry(3000, 4000, "USD", "bi-week-salary")], "", (1500, 2000, "USD", "week")),
        ([entry(30, None, "usd", "per-hour-wage")], "", (30, None, "USD", "hour")),
        ([entry(30, 40, "USD", "1 YEAR")], "US", (30, 40, "USD", "hour")),
        ([entry(500, 900, "USD", "monthly")], "", (500, 900, "USD", "month")),
        ([entry(6000, 7000, "USD", label="Monthly pay")], "US", (6000, 7000, "USD", "month")),
        ([entry(6000, 7000, "USD")], "US", (6000, 7000, "USD", None)),
        ([entry(60000, 90000)], "DE", (60000, 90000, *YEAR_USD)),
        ([entry(25, 80)], "", None),
        ([entry(1, 1, "USD", "1 YEAR")], "", None),
        (
            [entry(9e4, 1e5, "USD"), entry(8e4, 9e4, "USD"), entry(2e4, 3e4, "USD", label="Bonus")],
            "",
            (8e4, 1e5, *YEAR_USD),
        ),
        ([entry(9e4, 1e5, "USD"), entry(1e5, 1.2e5, "CAD")], "CA", (1e5, 1.2e5, "CAD", "year")),
        ([{"text": "$41,6k- $62k"}], "", (41600, 62000, *YEAR_USD)),
        ([{"text": "85.000"}], "DE", (85000, 85000, "EUR", "year")),
        ([{"text": "90k"}], "US", (90000, 90000, *YEAR_USD)),
        ([{"text": "90k"}], "", (90000, 90000, None, None)),
        ([{"text": "7.5 - 9.5 triệu"}], "VN", (7.5e6, 9.5e6, "VND", "month")),
        ([{"text": "Từ 14 triệu"}], "VN", (14e6, None, "VND", "month")),
        ([{"text": "Tới 120 triệu"}], "VN", (None, 120e6, "VND", "month")),
        ([{"text": "2 - 3 triệu"}], "VN", (2e6, 3e6, "VND", "month")),
        ([{"text": "800 - 1,200 USD"}], "VN", (800, 1200, "USD", "month")),
        ([{"text": "26 k - 32 k /giờ"}], "VN", (26000, 32000, "VND", "hour")),
        ([{"text": "0.0 - 0.0 triệu"}], "VN", None),
        ([{"text": "Thỏa thuận"}], "VN", None),
    ],
)
def test_stated_pay(entries, country, expected):
    pay = read_pay(json.dumps(entries), "", [country] if country else [])
    assert (pay and pay[:4]) == expected


def test_fields_come_first_and_the_prose_fills_their_gaps():
    text = "Pay: $1,500 - $1,900 per week"
    assert read_pay(json.dumps([entry(1500, 1900, "USD")]), text, []).period == "week"
    assert read_pay(json.dumps([entry(7e4, 9e4, "USD")]), text, []).origin == "structured"
    assert read_pay("not JSON", text, []).origin == "text"


@pytest.mark.parametrize(
    "segment", ["$150-190k", "150-190k EUR", "120k+", "€60/hour", "Competitive salary + equity"]
)
def test_segments_about_pay(segment):
    assert looks_like_pay(segment)


@pytest.mark.parametrize(
    "segment", ["Remote", "$40M Series B", "401k", "3-5 years", "30k stars", "PHP 8 Developer", ""]
)
def test_other_segments(segment):
    assert not looks_like_pay(segment)


PIECES = [*"0159$€k-+,.|( \n\ud800İ٣", "000", "Salary: ", " per hour", "USD", " to ", "triệu", "up to "]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
VALUES = st.none() | st.floats() | st.integers() | TEXTS
ENTRIES = st.dictionaries(st.sampled_from(["min", "max", "currency", "period", "label", "text"]), VALUES)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    TEXTS | st.lists(ENTRIES, max_size=3).map(json.dumps), TEXTS, st.sampled_from([[], ["VN"], ["MX", "??"]])
)
def test_any_input_gives_sound_bounds_or_nothing(stated, text, countries):
    looks_like_pay(text)
    if pay := read_pay(stated, text, countries):
        bounds = [bound for bound in pay[:2] if bound is not None]
        assert 0 < bounds[0] <= bounds[-1]
