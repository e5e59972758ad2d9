import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobmarket.extraction.skills import SkillReader
from jobmarket.extraction.skills.vocabulary import NAME_DROPPING, built_in_spellings
from jobmarket.simulation.roles import ROLES

READER = SkillReader()


@pytest.mark.parametrize(
    "text",
    [
        "Go beyond the brief. Our Go-To-Market team is on the go.",
        "Join R&D after our Series C, and brief the C-suite in Washington, D.C.",
        "Spark joy in customers.\nReact to incidents.\nExcel at writing.\nSwift decisions matter.",
        "Spark Your Career And Excel With Us",
        "Be The Glue Of Our Hive",
        "Every Snowflake Is Unique",
        "A private Chef cooks lunch. No rust, no glue, one beam.",
        "Account Executive, Enterprise Segment",
        "Segment the market. You were a school prefect and a real looker.",
        "You excel, react and spark.",
        "Get some rest. Check the airflow in the server room.",
        "Starts in Spring 2027. Ask Julia or Ray.",
        "See https://example.com/python/sql?x=java or www.kafka.example, or write to python@example.org.",
        "Apply at example.com/jobs/python-developer or on github.com",
        "Trusted by companies like Figma, Acme Corp and Datadog.",
        "Ein schöner Résumé, các bạn, très scalable",
    ],
)
def test_other_senses(text: str) -> None:
    assert READER.skills(text) == ()


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("You react calmly, spark ideas and write SQL.", "SQL"),
        ("React calmly and write SQL.", "SQL"),
        ("Python, R or Go", "Go, Python, R"),
        ("Our services are written in Go.", "Go"),
        ("Go developers are welcome.", "Go"),
        ("We love Go and Rust.", "Go, Rust"),
        ("C/C++, C# and .NET; ASP.NET/Node.js", ".NET, ASP.NET, C, C#, C++, Node.js"),
        ("Spark is our engine.", "Spark"),
        ("Snowflake experience helps. Looker dashboards too.", "Looker, Snowflake"),
        ("Senior React Developer", "React"),
        ("You will tune Spark and live in Excel.", "Excel, Spark"),
        ("Apache Beam, and later AWS Glue", "AWS Glue, Beam"),
        ("Ansible, Puppet or Chef", "Ansible, Chef, Puppet"),
        ("Swift and Kotlin", "Kotlin, Swift"),
        ("Move between Swift and Dart, with 3+ years in Go.", "Dart, Go, Swift"),
        ("Fivetran, Widgetron, Segment", "Fivetran, Segment"),
        ("stack: python, go, spark, hive", "Go, Hive, Python, Spark"),
        ("Tools\nDagster\nPrefect\nGlue\nDuckDB", "AWS Glue, Dagster, DuckDB, Prefect"),
        ("postgres, K8S, PowerBI and DBT", "Kubernetes, PostgreSQL, Power BI, dbt"),
        ("SQL Server", "SQL Server"),
        ("SQL\nServer upkeep", "SQL"),
        ("🚀 Python—and “SQL”, 熟悉Kafka和", "Kafka, Python, SQL"),
    ],
)
def test_technical_senses(text: str, skills: str) -> None:
    assert READER.skills(text) == tuple(skills.split(", "))


def test_spans_count_characters() -> None:
    assert READER.spans("é🚀 C++ and .NET") == [(3, 6, "C++"), (11, 15, ".NET")]


def test_the_employers_name_is_no_skill() -> None:
    text = "At Databricks and Bright Spark Energy we like dbt and SQL."
    assert READER.skills(text, company="Databricks, Inc.") == ("SQL", "Spark", "dbt")
    assert READER.skills(text, company="dbt Labs") == ("Databricks", "SQL", "Spark")
    assert READER.skills(text, company="Bright Spark Energy") == ("Databricks", "SQL", "dbt")


def test_a_users_skills() -> None:
    reader = SkillReader({"Widgetron": ["wtron", "", "++"], "go": ["gopher"], "Réseaux": []})
    assert reader.skills("WTRON, gopher and réseaux") == ("Go", "Réseaux", "Widgetron")
    assert reader.skills("Ready to go") == ()
    assert (reader.categories["Widgetron"], reader.categories["Go"]) == ("custom", "language")


def test_every_spelling_is_found_and_none_is_listed_twice() -> None:
    spellings = [spelling for spelling in built_in_spellings() if spelling.category != NAME_DROPPING]
    assert len({spelling.text.lower() for spelling in spellings}) == len(spellings)
    assert len(READER.categories) >= 600
    for spelling in spellings:
        assert spelling.skill in READER.skills(f"Python, {spelling.text}, Java"), spelling


def test_simulated_skills_keep_their_names() -> None:
    for role in ROLES:
        assert READER.skills(", ".join(role.skills)) == tuple(sorted(role.skills))


PIECES = st.sampled_from(["Go", "C", "++", ".NET", "Spark", " ", ",", "\n", "İ", "\ud800", "@", "/"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.lists(PIECES).map("".join), st.text())
def test_any_string(text: str, company: str) -> None:
    assert all(0 <= start < end <= len(text) for start, end, _ in READER.spans(text))
    assert set(READER.skills(text, company)) <= set(READER.categories)
