import json
from datetime import date

import pytest

from jobmarket.errors import UsageError
from jobmarket.extraction.pay import read_pay
from jobmarket.ingest.spreadsheets.cells import Cell
from jobmarket.ingest.spreadsheets.dates import DateOrder, settle_order
from jobmarket_tests.ingest.spreadsheets import read


def record(folder, heading, *values, **options):
    rows = "".join(f"Analyst {number}\tAcme\t{value}\n" for number, value in enumerate(values))
    return read(folder, f"sep=\t\ntitle\tcompany\t{heading}\n{rows}", **options).postings[0].record


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2026/3/4",
            "20260304",
            "4.3.26",
            "04-Mar-26",
            "Wednesday, March 4th, 2026",
            "4 mars 2026",
            "46085",
        ),
        *("4 de marzo de 2026", "ngày 4 tháng 3 năm 2026", "2026年3月4日", "Mar 4, 2026 12:00 AM"),
        *("2026-03-03T23:00:00Z", "2026-03-04 06:00+07:00", "1772578800"),
    ],
)
def test_spellings_of_one_moment(tmp_path, text):
    assert (
        record(tmp_path, "date", text, timezone="Europe/Berlin")["posted_at"] == "2026-03-03T23:00:00+00:00"
    )


@pytest.mark.parametrize("text", ["yesterday", "March 4", "March 2026", "1926-03-04", "2026-03-04 10:00 IST"])
def test_a_date_is_never_guessed(tmp_path, text):
    sheet = read(tmp_path, f"title,company,date\nA,B,\nC,D,{text}\n")
    assert "is not a date" in sheet.remarks[0]
    assert "posted_at" not in sheet.postings[1].record


@pytest.mark.parametrize(
    ("other", "asked", "day"),
    [
        ("13/04/2026", None, "04-03"),
        ("4/13/26", None, "03-04"),
        ("", DateOrder.DAY_FIRST, "04-03"),
        ("", DateOrder.MONTH_FIRST, "03-04"),
    ],
)
def test_the_column_or_the_user_settles_the_order(tmp_path, other, asked, day):
    assert record(tmp_path, "date", "03/04/2026", other, date_order=asked)["posted_at"][5:10] == day


def test_a_short_year_is_first_only_where_it_cannot_be_last(tmp_path):
    def order(*texts):
        return settle_order(list(enumerate(map(Cell, texts))), None, date(2026, 10, 1))

    assert order("26-08-31", "26-09-01") == order("26/09/01") == DateOrder.YEAR_FIRST
    assert order("21-03-26") == order("25/08/26") == order("26-08-26") == DateOrder.DAY_FIRST
    with pytest.raises(UsageError, match=r"'26-08-25'.*--year-first"):
        order("26-08-25")
    assert (
        record(tmp_path, "date", "26-08-25", date_order=DateOrder.YEAR_FIRST)["posted_at"][:10]
        == "2026-08-25"
    )


def test_a_whole_amount_under_a_heading_in_thousands_is_not_multiplied(tmp_path):
    sheet = read(tmp_path, "title,company,Salary (k€)\nA,B,65000\n")
    assert "pay" not in sheet.postings[0].record
    assert "'65000' may be the whole amount" in sheet.remarks[0]


@pytest.mark.parametrize(("text", "key"), [("On-site", "work_mode"), ("Full-time", "job_type")])
def test_a_work_type_is_a_mode_or_a_contract(tmp_path, text, key):
    assert record(tmp_path, "Work Type", text)[key] == text


def test_a_deadline_includes_its_day(tmp_path):
    assert record(tmp_path, "deadline", "2026-03-04")["expires_at"] == "2026-03-04T23:59:59+00:00"


@pytest.mark.parametrize(
    ("heading", "values", "pay"),
    [
        *(
            ("salary", [text], (85000, 85000, "EUR", "year"))
            for text in ("85,000", "85 000,00", "85'000", "85k")
        ),
        ("salary", ["$85,000.00"], (85000, 85000, "USD", "year")),
        ("salary\tcurrency", ["85000\tchf."], (85000, 85000, "CHF", "year")),
        ("Salary (GBP)", ["85.000"], (85000, 85000, "GBP", "year")),
        ("salary", ["60-70k"], (60000, 70000, "EUR", "year")),
        ("salary", ["60.000 - 70.000"], (60000, 70000, "EUR", "year")),
        ("salary", ["£60k to £70k"], (60000, 70000, "GBP", "year")),
        *(
            (heading, ["65"], (65000, 65000, "USD", "year"))
            for heading in ("Salary ($K)", "Pay in kUSD", "Salary ($000s)")
        ),
        ("Gehalt (TEUR)", ["62,5"], (62500, 62500, "EUR", "year")),
        ("Salary （k€）", ["65"], (65000, 65000, "EUR", "year")),
        ("Salary\n\t\tk£", ["65"], (65000, 65000, "GBP", "year")),
        ("Salary (k£)", ["60-70"], (60000, 70000, "GBP", "year")),
        ("Salary (k€)", ["65k"], (65000, 65000, "EUR", "year")),
        ("Salary (DKK)", ["650000"], (650000, 650000, "DKK", "year")),
        ("Salary (TWD)", ["900000"], (900000, 900000, "TWD", "year")),
        ("monthly salary", ["4000-5000"], (4000, 5000, "EUR", "month")),
        ("hourly rate", ["28.250", "45.5"], (28.25, 28.25, "EUR", "hour")),
    ],
)
def test_pay_is_in_the_home_currency_unless_it_says_otherwise(tmp_path, heading, values, pay):
    found = read_pay(json.dumps(record(tmp_path, heading, *values, currency="EUR")["pay"]), "", ["US"])
    assert (found.minimum, found.maximum, found.currency, found.period) == pay


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("https://www.example.com/1/?utm_source=mail", "http://example.com/1", 1),
        ("https://indeed.com/viewjob?jk=1&from=serp", "https://indeed.com/viewjob?jk=1", 1),
        ("https://example.com/job?ref=mail", "https://example.com/job?ref=feed", 1),
        ("https://example.com/7?ref=a1", "https://example.com/7?ref=b2", 1),
        ("https://example.com/job?ref=1", "https://example.com/job?ref=2", 2),
        ("https://example.com/?job=1", "https://example.com/?job=2", 2),
        ("https://example.com/#/job/1", "https://example.com/#/job/2", 2),
    ],
)
def test_a_link_names_a_job_whatever_its_tracking(tmp_path, one, other, count):
    assert len(read(tmp_path, f"id,title,url\n1,Analyst,{one}\n1,Analyst,{other}\n").postings) == count
