import codecs
import tomllib
from urllib.parse import urlsplit

import pytest

from jobmarket.cli.add import add
from jobmarket.errors import JobmarketError, UsageError
from jobmarket.ingest.following.adding import follow
from jobmarket.ingest.following.candidates import ANY_ADDRESS, candidates
from jobmarket.ingest.following.names import look_up
from jobmarket.settings import editing, load_settings
from jobmarket.sources import SOURCES
from jobmarket.sources.rss.source import DEFAULT_FEEDS
from jobmarket_tests.answers import greenhouse
from jobmarket_tests.builds import jobmarket, write_settings
from jobmarket_tests.sources.fake_workday import ADDRESS, FakeWorkday
from jobmarket_tests.sources.rounds import load_fixture
from jobmarket_tests.sources.server import Server

ACME = "boards.greenhouse.io/acme"
WORKDAY = "https://acme.wd5.myworkdayjobs.com"


@pytest.fixture
def server():
    with Server({"/v1/boards/acme/jobs": greenhouse([1, 2]), "/v0/postings/acme": []}) as running:
        yield running


@pytest.mark.parametrize(
    ("address", "source"),
    [
        (" <HTTPS://Boards.Greenhouse.io/Acme/jobs/41?gh_src=x#app> ", "greenhouse"),
        ("job-boards.eu.greenhouse.io/acme", "greenhouse"),
        ("https://boards.greenhouse.io/embed/job_app?token=4&for=Acme", "greenhouse"),
        ("https://boards-api.greenhouse.io/v1/boards/acme/jobs?content=true", "greenhouse"),
        ("jobs.lever.co/acme/0b6f/apply?lever-source=x", "lever"),
        ("https://api.lever.co/v0/postings/acme?mode=json", "lever"),
        ("http://jobs.ashbyhq.com/ACME/?utm_source=x", "ashby"),
        ("api.ashbyhq.com/posting-api/job-board/acme", "ashby"),
        ("apply.workable.com/acme/j/A1B2/", "workable"),
        ("https://apply.workable.com/api/v1/widget/accounts/acme", "workable"),
        ("Acme.workable.com/jobs/41", "workable"),
        ("https://Acme.jobs.personio.de/job/41?language=de", "personio"),
        ("acme.jobs.personio.com", "personio"),
        ("ats.rippling.com/acme", "rippling"),
        ("https://ats.rippling.com/Acme/jobs/0b6f/apply", "rippling"),
        ("https://ats.rippling.com/en-GB/acme/jobs", "rippling"),
        ("https://api.rippling.com/platform/api/ats/v1/board/acme/jobs", "rippling"),
    ],
)
def test_an_address_names_its_board(address, source):
    assert candidates(address) == [(source, "boards", "acme")]


@pytest.mark.parametrize(
    "path", ["en-US/HR/job/Leeds/Buyer_R1?source=x", "HR/job/x", "HR", "wday/cxs/acme/HR/jobs"]
)
def test_a_workday_address_names_its_site(path):
    assert candidates(f"{WORKDAY}/{path}") == [("workday", "boards", f"{WORKDAY}/HR")]


@pytest.mark.parametrize(
    "address",
    [
        *("www.greenhouse.io/blog", "boards.greenhouse.io/embed/job_board", "www.lever.co/pricing"),
        *("app.ashbyhq.com/home", "apply.workable.com/j/A1B2", "jobs.workable.com/view/4", WORKDAY),
        *("www.personio.com/careers", "www.rippling.com/careers", "www.teamtailor.com/en"),
    ],
)
def test_a_services_address_without_a_board_is_explained(address):
    with pytest.raises(UsageError, match="names no board"):
        candidates(address)


@pytest.mark.parametrize(
    "text", ["", "acme", "two words.example", "ftp://a.example", "a@b.example", "http://["]
)
def test_what_is_no_web_address_is_told_what_is_supported(text):
    with pytest.raises(UsageError, match=r"(?s)not a web address.*Workday.*RSS"):
        candidates(text)


def test_a_teamtailor_address_names_its_site():
    site = "https://acme.na.teamtailor.com"
    assert candidates(f"{site}/jobs/41-buyer?utm_source=x") == [("teamtailor", "boards", site)]


def test_a_look_alike_host_is_not_the_service():
    assert "greenhouse" not in [each.source for each in candidates("boards.notgreenhouse.io/acme")]


def test_the_command_adds_a_board_once_and_keeps_the_layout(home, server):
    text = f'# Mine\n[sources.greenhouse]  # why\nbase_url = "{server.url}"\nboards = [\n  "a",  # first\n]\n'
    write_settings(home, text)
    assert '"acme" lists 2 postings. Added' in jobmarket("add", home, ACME).stdout
    again = jobmarket("add", home, ACME.upper())
    assert (again.returncode, "already watched" in again.stdout, len(server.requests)) == (0, True, 1)
    assert home.settings_file.read_text() == text.replace("first\n", 'first\n  "acme",\n')
    assert not home.archive.exists()


@pytest.mark.parametrize(
    "layout",
    [
        '[sources.greenhouse]\nbase_url = "URL"\n\n# Next\n[watch]\n[sources.remoteok]',
        '[sources]\ngreenhouse = { base_url = "URL" }',
        'sources.greenhouse.base_url = "URL"',
    ],
)
def test_a_table_that_relied_on_the_default_boards_keeps_them(home, server, layout):
    write_settings(home, layout.replace("URL", server.url))
    follow(home, ACME)
    defaults = SOURCES["greenhouse"].settings_type().boards
    assert load_settings(home).sources.greenhouse.boards == [*defaults, "acme"]
    assert ("# Next\n[watch]" in home.settings_file.read_text()) == ("# Next" in layout)


@pytest.mark.parametrize("text", ["", "[sources.remoteok]\n# End", "sources = { remoteok = {} }"])
def test_a_source_that_was_off_gets_only_this_board(home, monkeypatch, text):
    monkeypatch.setattr("jobmarket.ingest.following.adding.count_postings", lambda *_: "1")
    write_settings(home, text)
    follow(home, "jobs.eu.lever.co/acme")
    assert tomllib.loads(home.settings_file.read_text())["sources"]["lever"] == {
        "boards": [],
        "eu_boards": ["acme"],
    }


def test_a_new_home_gets_the_starter_settings(home, server, monkeypatch):
    monkeypatch.setenv("JOBMARKET_SOURCES__LEVER__BASE_URL", server.url)
    assert follow(home, "jobs.lever.co/acme").postings == "0"
    assert follow(home, "jobs.eu.lever.co/acme").postings == "0"
    settings = load_settings(home).sources
    assert (settings.lever.boards[-1], settings.lever.eu_boards) == ("acme", ["acme"])
    assert settings.remoteok
    assert server.url not in home.settings_file.read_text()


def test_a_private_linked_windows_file_stays_so(home, server, tmp_path):
    real = tmp_path / "real.toml"
    before = (
        codecs.BOM_UTF8 + f'[sources.greenhouse]\r\nbase_url = "{server.url}"\r\nboards = []\r\n'.encode()
    )
    real.write_bytes(before)
    real.chmod(0o600)
    home.root.mkdir()
    home.settings_file.symlink_to(real)
    follow(home, ACME)
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (before.replace(b"[]", b'["acme"]'), 0o600)


@pytest.mark.parametrize(("size", "count"), [(45, "45"), (2300, "2,000 or more")])
def test_workday_is_counted_with_one_request(home, server, size, count):
    FakeWorkday(server, size)
    write_settings(home, f'[sources.workday]\nbase_url = "{server.url}"')
    assert follow(home, ADDRESS).postings == count
    assert follow(home, ADDRESS.lower()).postings is None
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("cause", "message"),
    [
        ("unknown", "did not answer: HTTP 404"),
        ("bad name", "not a board name"),
        ("demo", "demo's home"),
        ("variable", "__BOARDS overrides"),
        ("bad edit", "cannot be edited safely"),
    ],
)
def test_a_refusal_changes_nothing(home, server, monkeypatch, cause, message):
    text = f'[sources.greenhouse]\nbase_url = "{server.url}"\nboards = []'
    write_settings(home, text)
    if cause == "demo":
        home.simulation_plan.touch()
    if cause == "variable":
        monkeypatch.setenv("JOBMARKET_SOURCES__GREENHOUSE__BOARDS", "[]")
    if cause == "bad edit":
        monkeypatch.setattr(editing.tomlkit, "dumps", lambda _: "[broken")
    with pytest.raises(JobmarketError, match=message):
        follow(home, ACME + {"unknown": "x", "bad name": "!"}.get(cause, ""))
    assert home.settings_file.read_text() == text


@pytest.mark.parametrize(("source", "setting"), [each for each in ANY_ADDRESS.items() if each[0] in SOURCES])
def test_any_other_address_goes_to_the_source_that_can_read_it(home, server, source, setting):
    fixture = load_fixture(source)
    server.routes = fixture["routes"]
    write_settings(home, f"[sources.{source}]\nrequests_per_second = 1000\n{setting} = []\n")
    address = server.url + urlsplit(fixture["settings"][setting][0]).path
    assert follow(home, f"{address}?utm_source=mail#jobs").postings
    assert follow(home, address).postings is None
    assert tomllib.loads(home.settings_file.read_text())["sources"][source][setting] == [address]


def test_adding_a_feed_keeps_the_default_ones(home, server):
    server.routes = load_fixture("rss")["routes"]
    write_settings(home, f'[sources.rss]\nbase_url = "{server.url}"\n')
    address = f"{server.url}/remote-jobs.rss"
    follow(home, address)
    assert tomllib.loads(home.settings_file.read_text())["sources"]["rss"]["feeds"] == [
        *DEFAULT_FEEDS,
        address,
    ]


def test_a_page_without_postings_is_told_what_is_supported(home, server):
    server.routes["/about"] = "<html><p>We make tools.</p></html>"
    with pytest.raises(JobmarketError, match=r"(?s)No postings were found.*Greenhouse.*JobPosting"):
        follow(home, f"{server.url}/about")
    assert not home.settings_file.exists()


def test_levers_own_spelling_is_added_beside_one_in_lower_case(home, server):
    server.routes["/v0/postings/BigCo"] = [{"id": 1}]
    write_settings(home, f'[sources.lever]\nboards = ["bigco"]\nbase_url = "{server.url}"\n')
    assert [follow(home, f"jobs.lever.co/{name}").postings for name in ("BigCo", "BigCo", "bigco")] == [
        "1",
        None,
        None,
    ]
    assert load_settings(home).enabled_sources["lever"].boards == ["BigCo"]


def test_a_company_is_added_by_its_name(home, server):
    server.routes["/v1/boards/stripe/jobs"] = greenhouse([1, 2, 3])
    write_settings(home, f'[sources.greenhouse]\nboards = []\nbase_url = "{server.url}"\n')
    [entry], is_exact = look_up("Stripe, Inc.")
    assert is_exact
    assert follow(home, entry).postings == "3"
    assert load_settings(home).enabled_sources["greenhouse"].boards == ["stripe"]
    assert look_up("greenhouse:Stripe") == ([entry], True)
    assert look_up("stripe.com") == look_up("no such company") == ([], False)


def test_a_name_that_several_boards_have_is_asked_about(home, capsys):
    with pytest.raises(UsageError, match="Which do you mean"):
        add("Hugging Face", home.root)
    assert "jobmarket add workable:huggingface" in capsys.readouterr().out
    assert not home.settings_file.exists()
