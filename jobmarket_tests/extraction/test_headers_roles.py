"""The roles and the company of whole posts."""

import pytest

from jobmarket.extraction.headers import Header, read_header
from jobmarket.extraction.roles import RoleReader

READER = RoleReader()


def comment(text: str) -> Header:
    return read_header(text.partition("\n")[0], text, is_story=False)


def roles(text: str) -> list[str]:
    return [role for title in comment(text).titles_for_roles for role in READER.roles(title)]


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Backend Engineer (AI team)", "software"),
        ("Founding Engineer (Frontend / AI)", "software"),
        ("Web Developer - PHP, SQL", "software"),
        ("Software Engineer, Graph Databases", "software"),
        ("Software Engineer, ML Platform", "ml_engineer"),
        ("Principal Engineer (AI)", "ml_engineer"),
        ("Flutter Lead", "software"),
        ("Team Lead, Firmware", "software"),
        ("Head of Infrastructure", "software"),
        ("Principal Storage Architect", "software"),
        ("Senior IT Infrastructure Engineer", "software"),
        ("Forward Deployment Engineer II", "solutions"),
        ("NLP AI Lead", "ml_engineer"),
        ("LLM Training Runtime Engineer", "ml_engineer"),
        ("Deep Learning Researcher", "ml_engineer"),
        ("Research Engineer, Foundation Models", "ml_engineer"),
        ("Junior Data Production Engineer", "data_engineer"),
        ("Data Practice Lead", "data_engineer"),
        ("Staff Analytics Data Engineer", "analytics_engineer"),
    ],
)
def test_role_in_a_header(title: str, role: str) -> None:
    assert roles(f"Acme | {title} | Remote") == [role]


@pytest.mark.parametrize("title", ["Summer Intern (paid)", "Summer co-ops"])
def test_an_internship_has_no_role_of_its_own(title: str) -> None:
    assert READER.roles(title) == ()


@pytest.mark.parametrize("title", ["Research Engineer", "Senior Research Scientist"])
def test_research_takes_its_field_from_the_post(title: str) -> None:
    assert roles(f"Acme | {title} | Remote\nTrain language models in PyTorch.") == ["ml_engineer"]
    assert roles(f"Acme | {title} | Remote\nTest new alloys. ML is a plus.") == ["research"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("We're hiring engineers across the stack.", ["software"]),
        ("We are growing our anvil team with a Data Analyst.", ["data_analyst"]),
        ("One position open on our team: Data Engineer.", ["data_engineer"]),
        ("There are openings in Data Engineering.", ["data_engineer"]),
        ("Hiring iOS developers from junior to staff, Data Analysts.", ["software", "data_analyst"]),
        ("We are hiring at pace this spring, mostly developers.", ["software"]),
        ("We are hiring people who like to help developers.", []),
        ("We are not hiring at present, sorry developers.", []),
    ],
)
def test_roles_named_loosely(body: str, expected: list[str]) -> None:
    assert roles(f"Acme | Remote\n{body}") == expected


def test_development_roles_are_software() -> None:
    assert roles("Acme | Various development positions | Remote") == ["software"]


@pytest.mark.parametrize(
    ("text", "company"),
    [
        ("Acme anvils on demand | SRE | Remote\nAcme is a forge.", "Acme"),
        ("Acme anvil works | SRE | Remote\nWe run a forge.", "Acme anvil works"),
        ("Job Posting | Acme | SRE | Remote", "Acme"),
        ("SRE | Remote | Full-time\nAcme is one of the oldest forges.", "Acme"),
    ],
)
def test_company(text: str, company: str) -> None:
    assert comment(text).company == company


def test_naming_the_thread_does_not_make_an_employer() -> None:
    assert not comment("Subject: SRE application\nI saw you in Who is hiring.").is_posting


def test_infrastructure_as_a_leaders_team_is_not_software() -> None:
    assert READER.roles("Director, Infrastructure & Fleet Accounting") == ("finance",)


def test_departments_before_the_word_roles_are_jobs_of_their_own() -> None:
    assert roles("Acme | QA Lead, Sales and Analytics roles | Remote") == [
        "software",
        "sales",
        "data_analyst",
    ]
