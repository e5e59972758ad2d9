"""Posts that keep to no template."""

import pytest

from jobmarket.extraction.facts import Content, PostingReader
from jobmarket.extraction.headers import Header, read_header
from jobmarket.extraction.roles import DATA_ROLES, RoleReader

READER = RoleReader()


def comment(text: str) -> Header:
    return read_header(text.partition("\n")[0], text, is_story=False)


def roles(text: str) -> set[str]:
    return {role for title in comment(text).titles_for_roles for role in READER.roles(title)}


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ("Backend, ML, Data, Design", "software ml_engineer data_engineer design"),
        ("Senior Mobile, Senior ML, SDR", "software ml_engineer sales"),
        ("Eng, Design & Sales", "software design sales"),
        ("Data Engineers and Analysts", "data_engineer data_analyst"),
        ("Data Engineers and Designers", "data_engineer design"),
        ("Software Engineers (mobile & ML)", "software ml_engineer"),
        ("ML - Senior iOS Engineer", "software"),
        ("Data, Climate, Fintech", ""),
    ],
)
def test_roles_in_a_header(segment: str, expected: str) -> None:
    assert roles(f"Acme | {segment} | Remote") == set(expected.split())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("We're hiring across Mobile, Data Science and Sales.", "software data_scientist sales"),
        ("Hiring iOS developers, Design & Analytics roles.", "software design data_analyst"),
        ("- iOS Engineer\nWe are also looking to add two data analysts.", "software data_analyst"),
        ("Roles this spring: one seasoned data engineer for billing.", "data_engineer"),
        ("iOS Engineer: the app\nData Science: the forecasts", "software data_scientist"),
        ("Platform: Senior Data Engineer\n5+ years - iOS Engineer", "data_engineer software"),
        ("- Software Engineer - Data Warehouse (Oslo)", "data_engineer"),
        ("- Data Analyst Payments", "data_analyst"),
        ("We are a software development firm.", "software"),
    ],
)
def test_roles_in_the_body(body: str, expected: str) -> None:
    assert roles(f"Acme | Remote\n{body}") == set(expected.split())


def test_a_list_goes_on_under_its_label() -> None:
    assert roles("Company: Acme\nRoles: iOS Engineer\nData Analyst") == {"software", "data_analyst"}


@pytest.mark.parametrize(
    "sentence",
    [
        "We are hiring people to work with our data scientists.",
        "We are looking for someone who has been a data engineer.",
        "We are hiring to build tools for data analysts.",
        "We are hiring as our data scientists are overloaded.",
        "We are hiring because data engineers love the product.",
        "We are hiring to make data analysts faster.",
        "We are looking to replace data analysts.",
        "We are not hiring data engineers.",
        "We are hiring tinkerers, not data analysts.",
        "We are looking for experience in ML, data and backend.",
        "Our team spans backend, ML and data science.",
        "Customers are looking for data scientists.",
        "Team: Data Scientists",
    ],
)
def test_a_data_role_that_is_only_mentioned(sentence: str) -> None:
    assert not roles(f"Acme | Remote\n{sentence}") & set(DATA_ROLES)


def test_a_market_gives_way_to_listed_jobs() -> None:
    assert roles("Acme | Data, AI | Remote\n- iOS Engineer") == {"software"}


@pytest.mark.parametrize(
    ("text", "company"),
    [
        ("Porto, Portugal | Acme | SRE", "Acme"),
        ("Madrid - Acme\nWe are hiring an SRE.", "Acme"),
        ("Phoenix | Anvils | SRE | https://phoenix.example", "Phoenix"),
        ("Backed by Big Fund, Acme is the anvil maker | SRE | Remote", "Acme"),
        ("Anvil Writer | SRE | https://anvilwriter.example", "Anvil Writer"),
        ("Anvilwrks | SRE | Remote\nJoin Anvilworks: https://anvilworks.example", "Anvilworks"),
        ("SRE | Remote\nLife at Blue Anvil suits us. Write to jo@blueanvil.example", "Blue Anvil"),
        ("SRE | Remote\nIron is a metal. Acme makes anvils: https://acme.example/jobs", "Acme"),
        (
            "SRE | Remote\nJoin Acme Forge today: https://jobs.acme.example, https://acme-forge.example",
            "Acme Forge",
        ),
        ("SRE | Remote\nThere is room at Acme, a forge.", "Acme"),
        ("SRE | Remote\nWe run Postgres, see https://postgres.example/docs for more.", None),
        ("SRE | Remote\nFluent Welsh is a firm requirement.", None),
        ("HN Post\nAcme | SRE | Remote", "Acme"),
    ],
)
def test_company(text: str, company: str | None) -> None:
    assert comment(text).company == company


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Acme | Research Engineer | Remote\nTrain language models in PyTorch.", "Research Engineer"),
        ("Acme | Backend, ML | Remote", "ML"),
    ],
)
def test_titles_are_shown_as_written(text: str, title: str) -> None:
    content = Content("hackernews", title=text.partition("\n")[0], description=text, is_comment=True)
    facts = PostingReader({}, {}).read(content)
    assert (facts["title"], facts["role"]) == (title, "ml_engineer")


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Audit Engineer - Data", "software"),
        ("Backline Engineer (Data)", "support"),
        ("Software Engineer, AI", "ml_engineer"),
        ("Fullstack Engineer, AI", "software"),
        ("AI Agent Developer", "ml_engineer"),
        ("AI Researcher", "ml_engineer"),
        ("Database Kernel Engineer", "software"),
        ("SDR Engineer", "software"),
        ("Cloud Administrator", "software"),
        ("GPU Architect", "hardware"),
    ],
)
def test_role_of_a_title(title: str, role: str) -> None:
    assert READER.roles(title) == (role,)


@pytest.mark.parametrize("piece", ["hiring ", "hiring in a, ", "roles in ML, ", "A ", "a@b.cd ", "SRE - "])
def test_repeated_text_gives_a_bounded_answer(piece: str) -> None:
    assert len(comment("SRE roles | Remote\n" + piece * 50_000).titles) <= 40


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Acme | Engineering, Product | Remote\nData Engineer\nProduct Manager",
            "software product data_engineer",
        ),
        ("Acme | Remote\nOpen now: - Data Scientist - Sales Manager", "data_scientist sales"),
        ("Acme | Developer, Designer, Data | Remote", "software design data_engineer"),
        ("Acme | Remote\nMobile (Swift) - 2 openings\nData (Spark) - our stack", "software"),
        ("Stealth startup | Backend | Remote", "software"),
    ],
)
def test_jobs_named_by_their_field(text, expected):
    assert roles(text) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "company"),
    [
        ("Oslo or Lisbon, remote possible\nAcme is hiring a data engineer.", "Acme"),
        ("Data Engineer\nWe are anvl GmbH, and we make anvils.", "anvl GmbH"),
        ("I'm building Blue Anvil, a shop for smiths.\nLooking for a CTO.", "Blue Anvil"),
    ],
)
def test_a_company_named_only_in_the_prose(text, company):
    assert comment(text).company == company


def test_a_consultant_selling_services_offers_no_job():
    assert not comment("Data Architect | Reviews | Remote\nI help startups mend pipelines.").is_posting
