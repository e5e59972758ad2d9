import pytest

from jobmarket.extraction.facts import Content, PostingReader
from jobmarket.extraction.terms import Terms, read_terms


def test_silence_stays_unknown():
    assert read_terms() == read_terms(title="Analyst", description="Build reports.") == Terms()


@pytest.mark.parametrize(
    ("stated", "employment_type"),
    [
        ("FullTime", "full_time"),
        ("PART_TIME", "part_time"),
        ("Intern", "internship"),
        ("CONTRACTOR", "contract"),
        ("Permanent contract", "full_time"),
        ("Fixed-term contract", "temporary"),
        ("Full-time or contract", "full_time"),
        ("Seed stage | Full Time", "full_time"),
        ("Teilzeit", "part_time"),
        ("CDD", "temporary"),
        ("Toàn thời gian", "full_time"),
        ("Other", None),
    ],
)
def test_stated_employment_type(stated, employment_type):
    assert read_terms(stated_employment_type=stated).employment_type == employment_type


@pytest.mark.parametrize(
    ("title", "employment_type"),
    [
        ("Data Intern", "internship"),
        ("Werkstudent Data (m/w/d)", "internship"),
        ("Analyst (Contract)", "contract"),
        ("Contract Manager", "full_time"),
        ("Internal Auditor", "full_time"),
    ],
)
def test_a_title_narrows_full_time(title, employment_type):
    assert read_terms(stated_employment_type="Full-time", title=title).employment_type == employment_type


@pytest.mark.parametrize(
    ("description", "employment_type"),
    [
        ("This is a remote, part-time position.", "part_time"),
        ("This is a 6-month contract.", "contract"),
        ("Full-time employees get a pension.", None),
        ("It may lead to a full-time role.", None),
    ],
)
def test_described_employment_type(description, employment_type):
    assert read_terms(description=description).employment_type == employment_type


@pytest.mark.parametrize(
    ("description", "years"),
    [
        ("5+ years of experience\n2+ years with dbt", 5),
        ("3–5 years building pipelines", 3),
        ("At least four (4) years of relevant experience", 4),
        ("You've spent 6+ years as an analyst.", 6),
        ("Mindestens 3 Jahre Berufserfahrung", 3),
        ("Có 2 năm kinh nghiệm", 2),
        ("We have 15 years of experience in freight.", None),
        ("Founded 8 years ago, with a sabbatical after 5 years.", None),
        ("Up to 2 years of experience", None),
        ("You must be at least 18 years of age.", None),
        ("A 4 year degree or equivalent experience", None),
    ],
)
def test_years_of_experience(description, years):
    assert read_terms(description=description).years_experience == years


@pytest.mark.parametrize(
    ("description", "offers_visa"),
    [
        ("Benefits\nVisa sponsorship", True),
        ("We sponsor visas, but can't pay for the move.", True),
        ("We sponsor visas. We can't sponsor visas for every role.", True),
        ("We can’t sponsor visas.", False),
        ("You must be able to work here without sponsorship.", False),
        ("Visa sponsorship is not available.", False),
        ("We issue cards with Visa and a sponsor bank.", None),
        ("Find an executive sponsor in each account.", None),
        ("We use E-Verify to confirm that you are authorized to work.", None),
        ("Will you need visa sponsorship?", None),
    ],
)
def test_visa_in_the_description(description, offers_visa):
    assert read_terms(description=description).offers_visa is offers_visa


def test_a_hacker_news_header():
    assert read_terms(stated_employment_type="Full-time | VISA | 4+ YOE") == Terms("full_time", 4, True)
    assert read_terms(stated_employment_type="No visa").offers_visa is False


def test_a_refusal_in_a_header_is_not_cut_into_an_offer():
    post = "Mossbank | Data Engineer | Remote (UK ONLY, NO VISAS)\nWe make boots."
    facts = PostingReader({}, {}).read(
        Content("hackernews", post.split("\n")[0], description=post, is_comment=True)
    )
    assert (facts["offers_visa"], facts["countries"]) == (False, ("GB",))


def test_a_plain_statement_outweighs_a_boards_remote_field():
    content = Content(
        "remoteok", "Data Engineer", workplace_type="remote", description="This is an on-site role."
    )
    assert PostingReader({}, {}).read(content)["work_mode"] == "onsite"
