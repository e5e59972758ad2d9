import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from jobmarket.extraction.pay import read_pay
from jobmarket.sources.job_postings import plain_fields, read_linked_data, record_body

JOB = '{"@type": "JobPosting", "title": "A"}'


def found(script):
    return read_linked_data(LexborHTMLParser(f'<script type="application/LD+json">{script}</script>'))


@pytest.mark.parametrize(
    "script",
    [
        f"[{JOB}, 3, null]",
        f'{{"@graph": [{{"@type": "WebPage", "mainEntity": {JOB}}}]}}',
        f'{{"@type": "ItemList", "itemListElement": [{JOB}]}}',
        f"//<![CDATA[\n{JOB};\n//]]>",
        '{"@type": ["https://schema.org/JobPosting"], "name": "A", "description": "raw\n\tbreak \\ud800"}',
        '{"@type": "JobPosting", "title": "A", "baseSalary": NaN, "x": 1e999}',
    ],
)
def test_finds_a_posting_however_it_is_wrapped(script):
    [posting] = found(script).postings
    assert plain_fields(posting)["title"] == "A"
    assert json.loads(record_body(posting), parse_constant=pytest.fail)


def test_deep_nesting_is_not_followed():
    assert found("[" * 100_000 + JOB).broken_count == 1
    assert found("[" * 50 + JOB + "]" * 50).postings == []


@pytest.mark.parametrize(
    ("salary", "expected"),
    [
        ("$90,000 - $110,000 a year", (90_000, 110_000, "USD", "year")),
        ({"currency": "GBP", "value": "45000"}, (45_000, 45_000, "GBP", "year")),
        ({"currency": "EUR", "minValue": "52.000", "maxValue": "64.000"}, (52_000, 64_000, "EUR", "year")),
        (
            {"currency": "EUR", "value": {"maxValue": "4,000", "unitText": "MONTH"}},
            (None, 4000, "EUR", "month"),
        ),
        ({"currency": "USD", "value": {"minValue": 25, "unitText": "HOUR"}}, (25, None, "USD", "hour")),
        ({"currency": "USD", "value": {"value": "Competitive"}}, None),
        ({"currency": "USD", "value": {"minValue": 0, "maxValue": 0}}, None),
    ],
)
def test_pay(salary, expected):
    pay = read_pay(json.dumps(plain_fields({"baseSalary": salary})["pay"]), "", [])
    assert (pay and (pay.minimum, pay.maximum, pay.currency, pay.period)) == expected


@pytest.mark.parametrize(
    "value", [None, 7, True, "x", [], [[]], {}, {"name": {"name": [3]}}, [{"address": 1}]]
)
def test_a_value_of_any_shape_is_read(value):
    names = ["title", "jobLocation", "baseSalary", "hiringOrganization", "description", "validThrough"]
    assert record_body(plain_fields(dict.fromkeys(names, value)))


def test_escaped_markup_is_unescaped_but_escapes_in_markup_stay():
    assert plain_fields({"description": "&amp;lt;p&amp;gt;Hi"})["description"] == "<p>Hi"
    assert plain_fields({"description": "<p>List&lt;T&gt;</p>"})["description"] == "<p>List&lt;T&gt;</p>"


def test_a_bare_deadline_includes_its_day():
    assert plain_fields({"validThrough": "2026-08-01"})["expires_at"] == "2026-08-01T23:59:59"


def test_only_invalid_escapes_are_mended():
    [posting] = found(r"""{"@type": "JobPosting", "title": "Kim\'s \\_ \user \u00e9\""}""").postings
    assert posting["title"] == r"""Kim's \_ \user é""" + '"'


def test_microdata_keeps_each_property_with_its_own_item():
    page = """
        <div itemscope itemtype="https://schema.org/JobPosting">
          <p itemprop="hiringOrganization" itemscope><a itemprop="name" href="/about">Acme</a></p>
          <header><h1 itemprop="name">Data <b>Engineer</b></h1></header>
          <time itemprop="datePosted" datetime="2026-03-04">Last week</time>
          <p itemprop="jobLocation" itemscope><i itemprop="address" itemscope>
            <i itemprop="addressLocality">Lyon</i></i></p>
          <p itemprop="jobLocation">Paris</p>
          <div itemprop="description"><p>One.</p><p>Two.</p></div>
        </div>"""
    [posting] = read_linked_data(LexborHTMLParser(page)).postings
    fields = plain_fields(posting)
    names = ("title", "company", "posted_at", "location", "other_locations", "description")
    assert [fields[name] for name in names] == [
        *("Data Engineer", "Acme", "2026-03-04", "Lyon", ["Paris"], "<p>One.</p><p>Two.</p>")
    ]
