"""Companies that move from Greenhouse to Ashby, through dbt to the digest and the notes of `status`."""

import json
from types import SimpleNamespace

import pytest
from pydantic import SecretStr

from jobmarket.outputs.board_notes import board_note
from jobmarket.outputs.digest.sending import send_digest
from jobmarket.settings import Settings
from jobmarket.sql import query
from jobmarket_tests.answers import archive_of, greenhouse, greenhouse_job
from jobmarket_tests.sources.server import Server

TEAMS = ["Payments", "Growth", "Search", "Billing", "Risk", "Maps"]
# By old board: the company, its new board, and whether the old board still lists its postings.
MOVES = {
    "northwind": ("Northwind Labs", "northwind-labs", False),
    "southwind": ("Southwind Labs", "southwindhq", False),
    "eastwind": ("Eastwind Labs", "gale", False),
    "westwind": ("Westwind Labs", "westwindhq", True),
}


def text(company, team):
    return f"<p>{company} needs someone for the {team} pipelines. You will write SQL every day.</p>"


def old_board(company):
    return greenhouse(
        greenhouse_job(
            number, title=f"Data Engineer, {team}", company_name=company, content=text(company, team)
        )
        for number, team in enumerate(TEAMS)
    )


def new_board(company, teams=TEAMS, others=()):
    texts = {team: text(company, team) for team in teams} | {team: text("A firm", team) for team in others}
    jobs = [
        {"id": team, "title": f"Data Engineer, {team}", "location": "Austin, TX", "descriptionHtml": html}
        for team, html in texts.items()
    ]
    return {"jobs": jobs}


@pytest.fixture(scope="module")
def moved(builder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moves")
    companies = {old: company for old, (company, _, _) in MOVES.items()} | {"gone": "Gone", "stays": "Stays"}
    before = [("greenhouse", old, 0, old_board(company)) for old, company in companies.items()]
    after = [("greenhouse", "gone", 1, greenhouse([])), ("greenhouse", "stays", 1, old_board("Stays"))]
    for old, (company, new, overlaps) in MOVES.items():
        after.append(("greenhouse", old, 1, old_board(company) if overlaps else greenhouse([])))
        after += [("ashby", new, 1, new_board(company)), ("ashby", new, 2, new_board(company))]
    after[-1] = ("ashby", "westwindhq", 2, new_board("Westwind Labs", [*TEAMS, "Voice"]))
    # Not moves: the first shares its texts with a live board, the second only one text with a dead one.
    strangers = {"agency": new_board("Stays"), "copier": new_board("Gone", TEAMS[:1], ["Legal", "Audit"])}
    for board, body in strangers.items():
        after.append(("ashby", board, 1, body))
    settings = Settings(
        sources={
            "greenhouse": {"boards": list(companies)},
            "ashby": {"boards": [new for _, new, _ in MOVES.values()]},
        },
        watch={"blocked_companies": list(strangers)},
    )
    keys = []
    with Server({"*": {}}) as server:
        for fetches in (before, after):
            archive = archive_of(folder / "archive", fetches)
            builder.build(archive, settings)
            keys.append(dict(builder.rows("select posting_key, job_key from postings")))
            urls = [SecretStr(server.url.replace("http", "json"))]
            builder.keep(folder).close()
            send_digest(folder / builder.home.warehouse.name, archive, urls, is_fetching_run=True)
    with builder.keep(folder) as connection:
        yield SimpleNamespace(
            keys=keys,
            digests=[json.loads(post) for post in server.posts],
            postings=query(connection, "from postings"),
            boards={row["board"]: row for row in query(connection, "from boards")},
        )


def test_only_the_job_that_is_new_is_announced(moved):
    _, digest = moved.digests
    assert digest["title"] == "jobmarket: 1 new job"
    assert "Data Engineer, Voice at Westwind Labs" in digest["message"]


@pytest.mark.parametrize("old", MOVES)
def test_jobs_keep_their_keys_and_their_company(moved, old):
    company, new, _ = MOVES[old]
    before, after = moved.keys
    for number, team in enumerate(TEAMS):
        assert after[f"ashby:{new}:{team}"] == before[f"greenhouse:{old}:{number}"]
    found = {(row["company"], row["status"]) for row in moved.postings if row["board"] in (old, new)}
    assert found == {(company, "open")}


@pytest.mark.parametrize("board", ["agency", "copier"])
def test_shared_text_alone_is_no_move(moved, board):
    assert {row["company"] for row in moved.postings if row["board"] == board} == {board}


def test_the_note_says_where_the_company_answers_now(moved):
    note = board_note(moved.boards["southwind"])
    assert 'now answers at ashby/southwindhq, so remove "southwind" from [sources.greenhouse]' in note
    assert board_note(moved.boards["westwind"]) == board_note(moved.boards["southwindhq"]) == ""


@pytest.mark.parametrize(
    ("changes", "suggests_a_move"),
    [
        ({}, True),
        ({"is_lost": True}, True),
        ({"last_outcome": "ok"}, True),
        ({"last_outcome": "failed", "last_detail": "HTTP 404 Not Found"}, True),
        ({"last_outcome": "failed", "last_detail": "HTTP 503"}, False),
        ({"last_outcome": "ok", "last_arrival_at": None}, False),
        ({"last_outcome": "partial"}, False),
        ({"feed_kind": "window"}, False),
    ],
)
def test_the_note_says_how_to_follow_a_board_that_went(moved, changes, suggests_a_move):
    assert ("`jobmarket add`" in board_note(moved.boards["gone"] | changes)) == suggests_a_move


def test_a_board_over_the_cap_is_not_called_lost(moved):
    board = moved.boards["stays"] | {"last_outcome": "partial", "is_lost": True}
    assert board_note(board).startswith("Partial")
    assert board_note(board | {"posting_count": 0}).startswith("Lost")
