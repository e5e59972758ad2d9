import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from jobmarket.extraction.headers import Header, read_header
from jobmarket.extraction.roles import RoleReader


def comment(text: str) -> Header:
    return read_header(text.partition("\n")[0][:300], text, is_story=False)


@pytest.mark.parametrize(
    "line",
    [
        "Acme | Data Engineer | $150-190k | Remote",
        "Acme|Remote|$150-190k|Data Engineer",
        "Data Engineer | Acme | Remote | $150-190k",
        "Data Engineer @ Acme | $150-190k | Remote",
        "Acme - Data Engineer - Remote - $150-190k",
        "Acme / Data Engineer / Remote / $150-190k",
        "Acme; Data Engineer; Remote; $150-190k",
        "Acme | Data Engineer | Remote, $150-190k | https://acme.example",
    ],
)
def test_segments_in_any_order_and_pay_is_not_the_location(line: str) -> None:
    assert comment(line) == Header("Acme", ("Data Engineer",), "Remote", "$150-190k", is_posting=True)


def test_places_and_terms_are_joined() -> None:
    header = comment("Acme | Berlin, Germany | Full-time | ONSITE | VISA | Data Analyst")
    assert (header.location, header.terms) == ("Berlin, Germany | ONSITE", "Full-time | VISA")


def test_labelled_lines() -> None:
    header = comment("Company: Acme (Series A)\nRole: Data Analyst\nLocation: Lisbon, Portugal")
    assert header == Header("Acme", ("Data Analyst",), "Lisbon, Portugal", None, is_posting=True)


@pytest.mark.parametrize(
    ("segment", "company"),
    [
        ("Acme (YC W20, https://acme.example)", "Acme"),
        ("Acme (https://acme.example", "Acme"),
        ("[Acme](https://acme.example)", "Acme"),
        ("Acme YC S21", "Acme"),
        ("Acme - Anvils for everyone", "Acme"),
        ("Northwind Labs, Inc.", "Northwind Labs, Inc."),
        ("Contoso Engineering", "Contoso Engineering"),
        ("Denver Anvils", "Denver Anvils"),
        ("Stealth startup", None),
    ],
)
def test_company(segment: str, company: str | None) -> None:
    assert comment(f"{segment} | Data Engineer | Remote").company == company


@pytest.mark.parametrize(
    ("segment", "roles"),
    [
        ("Senior Backend, Data and ML Engineers", ["software", "data_engineer", "ml_engineer"]),
        ("Senior/Staff Data Engineer", ["data_engineer"]),
        ("Software Engineer, Data Platform", ["data_engineer"]),
        ("Data Analyst + Product Designer", ["data_analyst", "design"]),
        ("Software Engineers (mobile, data platform)", ["software", "data_engineer"]),
    ],
)
def test_each_title_in_the_header(segment: str, roles: list[str]) -> None:
    titles = comment(f"Acme | {segment} | Remote").titles
    assert [role for title in titles for role in RoleReader().roles(title)] == roles


@pytest.mark.parametrize("segment", ["Multiple roles", "Engineers", "Full-time"])
def test_the_body_names_what_the_header_leaves_open(segment: str) -> None:
    header = comment(
        f"Acme | {segment} | Remote\n"
        "We make developer tools. You report to the Head of Data.\n"
        "* Analytics Engineer: https://acme.example/1\n"
        "2. Product Designer - draws the anvils\n"
        "- Work with data scientists\n"
        "- 5 years as a backend engineer\n"
        "We are also hiring a data analyst to count them. We are not hiring recruiters."
    )
    assert header.titles == ("Analytics Engineer", "Product Designer", "data analyst")


def test_a_post_without_a_header() -> None:
    header = comment("Acme is a maker of anvils. We're looking for a senior data engineer who likes iron.")
    assert header == Header("Acme", ("senior data engineer",), None, None, is_posting=True)


@pytest.mark.parametrize(
    ("headline", "company", "titles", "location"),
    [
        ("Acme (YC W20) Is Hiring a Data Engineer in Berlin", "Acme", ("Data Engineer",), "Berlin"),
        ("Acme is hiring engineers and designers - Remote", "Acme", ("engineers", "designers"), "Remote"),
        ("Acme (YC S19) is hiring to reinvent the anvil", "Acme", (), None),
    ],
)
def test_job_story(headline: str, company: str, titles: tuple[str, ...], location: str | None) -> None:
    assert read_header(headline, None, is_story=True) == Header(company, titles, location, None, True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[flagged]",
        "Why do so few of these name a salary?",
        "SEEKING WORK | Data Engineer | Remote",
        "Location: Oslo\nRemote: yes\nWilling to relocate: no\nTechnologies: SQL",
    ],
)
def test_no_posting(text: str) -> None:
    assert comment(text) == Header(None, (), None, None, is_posting=False)


PIECES = [
    *"|()[],/-:@.\n\0 ",
    " - ",
    " and ",
    "Acme",
    "Engineers",
    "Senior",
    "hiring ",
    "$9k",
    "http://",
    "Role:",
]


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=30).map("".join), st.booleans())
def test_any_text_is_read(text: str, is_story: bool) -> None:
    header = read_header(text, text, is_story=is_story)
    assert "" not in (header.company, header.location, header.terms, *header.titles)


def test_a_run_of_titles_after_any_label_but_the_team() -> None:
    header = comment("Acme | Remote\nThe team: designers, analysts\nWanted: data engineers, iOS developers")
    assert header.titles == ("data engineers", "iOS developers")


def test_the_name_in_a_later_header() -> None:
    header = comment("Data Analyst | Remote | Full-time\nCount anvils.\nAcme | SRE | Remote | Full-time")
    assert (header.company, header.titles) == ("Acme", ("Data Analyst", "SRE"))
