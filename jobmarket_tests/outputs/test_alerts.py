import json

from pydantic import SecretStr

from jobmarket.errors import Fault
from jobmarket.outputs.alerts import announce
from jobmarket_tests.sources.server import Server

FIRST, SECOND = Fault("first", "HTTP 503"), Fault("second", "slow", only_warns=True)


def address(server, path="alerts"):
    return SecretStr(f"{server.url.replace('http', 'json')}/{path}")


def test_a_fault_is_told_once_when_it_starts_and_once_when_it_ends(home):
    with Server({"/alerts": {}}) as server:
        for faults in ([], [FIRST], [FIRST], [FIRST, SECOND], [SECOND], [SECOND], [], []):
            announce(home, [address(server)], faults, {"first", "second"})
    assert [json.loads(post)["message"] for post in server.posts] == [
        "Failed: first: HTTP 503",
        "Warning: second: slow",
        "Recovered: first",
        "Recovered: second",
    ]


def test_only_the_address_that_missed_an_alert_gets_it_again(home, caplog):
    with Server({"/alerts": {}}) as sound, Server({}) as broken:
        urls = [address(sound), address(broken, "secret")]
        assert "did not take" in announce(home, urls, [FIRST], set())
        broken.routes["/secret"] = {}
        announce(home, urls, [FIRST], set())
        announce(home, urls, [FIRST], set())
    assert (len(sound.posts), len(broken.posts)) == (1, 2)
    assert "secret" not in caplog.text + home.announced_faults.read_text()


def test_a_feed_that_was_told_under_its_path_recovers_without_it(home):
    with Server({"/alerts": {}}) as server:
        for faults in ([Fault("rss_fetched_whole (jobs.example_rss_sesame)", "HTTP 503")], []):
            announce(home, [address(server)], faults, {"rss_fetched_whole"})
    assert json.loads(server.posts[1])["message"].startswith("Recovered: rss_fetched_whole (jobs.example~")
    assert "sesame" not in home.announced_faults.read_text()
