import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobmarket.extraction.duplicates import Candidate, find_founders
from jobmarket.extraction.identity import company_key, sentence_hashes, title_key


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "Northwind Labs, Inc.",
            "Northwind Labs",
            "northwindlabs",
            "NORTHWIND LABS (YC W21)",
            "northwind-labs",
        ],
        ["Müller GmbH & Co. KG", "Muller"],
        ["Fabrikam.io", "The Fabrikam Company", "Fabrikam S.A."],
        ["Công ty TNHH Đông Á", "Dong A"],
    ],
)
def test_spellings_of_one_company(spellings):
    assert len(set(map(company_key, spellings))) == 1


def test_other_companies_stay_apart():
    names = ["Northwind", "Northwind Labs", "Co", "Inc", "(stealth)", "日本", "中国"]
    assert len(set(map(company_key, names))) == len(names)


def test_a_title_keeps_its_level_and_team_but_not_its_place():
    assert title_key("Sr. Data Engineer (m/w/d) - Berlin, Remote", "Berlin") == title_key(
        "Senior Data Engineer", ""
    )
    titles = ["Data Engineer", "Data Engineer II", "Data Engineer, Payments", "C++ Engineer", "C# Engineer"]
    assert len({title_key(title, "Austin") for title in titles}) == len(titles)


def test_layout_and_figures_do_not_change_a_text():
    assert sentence_hashes(
        "We pay $100,000 for building our pipelines.\n- You will own the whole warehouse"
    ) == (sentence_hashes("we pay €90 000 for building our pipelines. You will own the  whole warehouse!"))


def founders(*postings):
    candidates = [Candidate(str(number), *posting) for number, posting in enumerate(postings)]
    return "".join(find_founders(candidates))


BOILERPLATE = set(range(12))
PAYMENTS, GROWTH = BOILERPLATE | set(range(20, 28)), BOILERPLATE | set(range(30, 38))


def test_shared_boilerplate_or_another_team_makes_another_job():
    assert founders(("a", None, PAYMENTS), ("a", None, GROWTH), ("a", None, PAYMENTS | {99})) == "010"
    assert founders(("a", "Payments", PAYMENTS), ("a", "Growth", PAYMENTS)) == "01"


def test_a_copy_joins_the_job_most_like_it_and_bridges_none():
    assert founders(("a", None, PAYMENTS), ("a", None, GROWTH), ("copy", None, GROWTH)) == "011"
    assert founders(("copy", None, BOILERPLATE), ("a", None, PAYMENTS), ("a", None, GROWTH)) == "002"


@given(
    st.lists(
        st.tuples(st.sampled_from("ab"), st.sampled_from([None, "x", "y"]), st.sets(st.integers(0, 5))),
        max_size=9,
    )
)
def test_a_newcomer_moves_no_one(postings):
    assert founders(*postings).startswith(founders(*postings[:-1]))
