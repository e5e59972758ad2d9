import base64
import json

import pytest
from pydantic import ValidationError

from jobmarket.observations import Outcome
from jobmarket.sources.remoteok import RemoteOk, RemoteOkSettings
from jobmarket_tests.sources.rounds import ids


def token(address="198.51.100.23"):
    return "R" + base64.b64encode(address.encode()).decode()


def footer(tag=None):
    tag = tag or token()
    return (
        f"<br/><br/>Please mention the word **CALM** and tag {tag} when applying to show you read the job "
        f"post completely (#{tag}). This is a beta feature to avoid spam applicants. Companies can search "
        "these words to find applicants that read this and see they're human."
    )


def read(*jobs):
    body = json.dumps([{"legal": "Link back."}, *({"id": n, **job} for n, job in enumerate(jobs))])
    return [json.loads(record.body) for record in RemoteOk.read(body.encode()).records]


def description(text):
    return read({"description": text})[0]["description"]


@pytest.mark.parametrize("address", ["198.51.100.23", "192.0.2.1", "2001:db8::7", "no address at all"])
def test_the_footer_is_cut_whoever_asks(address):
    assert description("<p>Build.</p>" + footer(token(address))) == "<p>Build.</p>"


def test_a_footer_is_cut_wherever_it_was_cut_short():
    for length in range(len("<br/><br/>Please m"), len(footer())):
        assert description("Build." + footer()[:length]) == "Build."


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Please mention", "kindly  mention"),
        ("**CALM**", "<b>CALM</b>"),
        ("and tag", "&amp; tag:"),
        ("'", "’"),
    ],
)
def test_a_footer_is_cut_however_it_is_spelled(usual, other):
    assert description("Build." + footer().replace(usual, other)) == "Build."


def test_the_token_is_cut_from_every_field_of_every_record():
    bare = token().rstrip("=")
    elsewhere = {"apply_url": f"https://a.example/?t={bare}%3D%3D", "tags": [bare[1:] + "x", bare[:12]]}
    assert read(elsewhere, {"description": f"Code: {token()}. Go."})[0] == {
        "id": 0,
        "apply_url": "https://a.example/?t=",
        "tags": ["x", ""],
    }


def test_a_token_written_with_escapes_is_cut():
    body = json.dumps([{"id": 1, "position": token()}]).replace("RM", r"\u0052\u004d")
    assert json.loads(RemoteOk.read(body.encode()).records[0].body)["position"] == ""


def test_the_postings_own_words_stay():
    own = "Please mention the word BANANA and tag ROCKSTARS in your letter. We are human. ROMANIA."
    assert description(own + footer()) == own
    assert description(f"Mention the word: CALM. Tag code: {token()}. We pay well." + footer()) == (
        "Mention the word: CALM. Tag code: . We pay well."
    )


def test_all_else_stays_as_sent():
    job = b'{"id": 1,  "position":"Caf\\u00c3\\u00a9 \\/ \xff \\ud83d"}'
    assert RemoteOk.read(b"[" + job + b"]").records[0].body == job


def test_only_the_opening_notice_may_lack_an_id():
    assert RemoteOk.read(b'[{"legal": ""}]').outcome == Outcome.OK
    answer = RemoteOk.read(b'[{"legal": ""}, {"position": "x"}, {"id": 5}]')
    assert (answer.outcome, ids(answer)) == (Outcome.OK, ["5"])


def test_each_tag_is_a_board_beside_the_main_feed():
    assert RemoteOk.watched_boards(RemoteOkSettings(tags=["Data", "data ", "all"])) == ["all", "data"]
    assert RemoteOk.rules("all").never_empty
    assert RemoteOk.rules("data").max_age_days == 30
    with pytest.raises(ValidationError, match="not a tag"):
        RemoteOkSettings(tags=["data,sql"])
