import asyncio
import gzip
import json
import re
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from jobmarket.http import addresses, limits
from jobmarket.observations import Outcome
from jobmarket.sources.pages import PagesSettings, board_name, content, crawl, sitemaps
from jobmarket_tests.sources.rounds import Rounds, ids
from jobmarket_tests.sources.server import Server


def job(title, **fields):
    return {"@type": "JobPosting", "title": title, **fields}


def page(data):
    return f'<html><script type="application/ld+json">{json.dumps(data)}</script></html>'


def links(*urls):
    return "".join(f'<a href="{url}">A job</a>' for url in urls)


def sitemap(entries, root="urlset", tag="url"):
    rows = "".join(f"<{tag}><loc>{url}</loc><lastmod>{day}</lastmod></{tag}>" for url, day in entries.items())
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{rows}</{root}>'


def watch(server, start, **settings):
    server.routes = (
        {"/start": start} | {f"/jobs/{n}": page(job(f"Job {n}")) for n in (1, 2, 3)} | server.routes
    )
    return Rounds("pages", server.url, urls=[f"{server.url}/start"], **settings)


def fetch(rounds):
    [answer] = rounds.fetch().values()
    return answer


def titles(rounds):
    answer = fetch(rounds)
    return sorted(json.loads(rounds.bodies[source_id])["title"] for source_id in ids(answer))


def test_follows_job_links_and_next_pages_and_ends_a_loop(server):
    server.routes["/more"] = links("/jobs/2", "/jobs/1#apply") + '<a rel="next" href="/start">1</a>'
    start = (
        links("/jobs/1", "/about", "/jobs/a.pdf", "javascript:jobs()") + '<a rel="next" href="/more">2</a>'
    )
    assert titles(watch(server, start)) == ["Job 1", "Job 2"]
    assert server.requests == ["/robots.txt", "/start", "/more", "/jobs/1", "/jobs/2"]


def test_a_ref_that_names_the_job_is_followed(server):
    server.routes |= {f"/job.php?ref={n}": page(job(f"Ref {n}")) for n in (1, 2)}
    start = links("/job.php?ref=1", "/job.php?ref=2", "/jobs/1?ref=list2", "/jobs/1")
    assert titles(watch(server, start)) == ["Job 1", "Ref 1", "Ref 2"]


def test_a_single_job_page_is_not_a_list(server):
    assert titles(watch(server, page(job("Only")) + links("/jobs/1"))) == ["Only"]


def test_a_jobs_own_page_replaces_its_entry_in_an_item_list(server):
    items = [{"item": job("Stub", url="/jobs/1")}, {"url": "/jobs/2"}, {"item": job("No page")}]
    rounds = watch(server, page({"@type": "ItemList", "itemListElement": items}))
    assert titles(rounds) == ["Job 1", "Job 2", "No page"]


def test_jobs_that_share_an_address_and_an_identifier_stay_apart(server):
    same = {"url": "/start", "identifier": {"value": 7}}
    assert titles(watch(server, page([job("A", **same), job("B", **same), job("B", **same)]))) == ["A", "B"]


def test_a_sitemap_has_only_changed_pages_read_again(server):
    days = {f"{server.url}{path}": "2026-07-01" for path in ("/jobs/1", "/jobs/2", "/blog/1")}
    server.routes["/map.xml.gz"] = lambda request: gzip.compress(sitemap(days).encode())
    rounds = watch(server, sitemap({"/map.xml.gz": "", "/start": ""}, "sitemapindex", "sitemap"))
    first = fetch(rounds)
    assert fetch(rounds).cursor is None
    days[f"{server.url}/jobs/2"] = "2026-07-02"
    assert ids(fetch(rounds)) == ids(first)
    assert [path for path in server.requests if path[-1].isdigit()] == ["/jobs/1", "/jobs/2", "/jobs/2"]


def test_a_capped_run_is_partial_and_the_next_goes_on(server):
    rounds = watch(server, links("/jobs/1", "/jobs/2", "/jobs/3"), max_pages=3)
    first, second = fetch(rounds), fetch(rounds)
    assert (first.outcome, first.detail) == (Outcome.PARTIAL, "pages left for the next run: 1")
    assert (second.outcome, len(second.records)) == (Outcome.OK, 3)


@pytest.mark.parametrize("limit", ["MOST_LISTS", "MOST_LINKS"])
def test_lists_and_links_are_capped(server, monkeypatch, limit):
    monkeypatch.setattr(crawl, limit, 1)
    server.routes["/more"] = links("/jobs/2")
    assert fetch(watch(server, links("/jobs/1") + '<a rel="next" href="/more">')).outcome == Outcome.PARTIAL


@pytest.mark.parametrize(
    ("answer", "outcome", "count"),
    [
        ((503, {}, ""), Outcome.PARTIAL, 2),
        (page(job("Cut"))[:-25], Outcome.PARTIAL, 2),
        ((410, {}, ""), Outcome.OK, 1),
        ((302, {"Location": "/start"}, ""), Outcome.OK, 1),
    ],
)
def test_a_failed_page_keeps_its_posting_and_a_gone_one_does_not(server, answer, outcome, count):
    rounds = watch(server, links("/jobs/1", "/jobs/2"))
    fetch(rounds)
    server.routes["/jobs/2"] = answer
    second = fetch(rounds)
    assert (second.outcome, len(second.records)) == (outcome, count)


def test_robots_txt_holds_for_links_and_redirects(server):
    server.routes["/robots.txt"] = "User-agent: jobmarket\nDisallow: /jobs/2\nDisallow: /jobs/3"
    server.routes["/jobs/old"] = (301, {"Location": "/jobs/3"}, "")
    assert titles(watch(server, links("/jobs/1", "/jobs/2", "/jobs/old"))) == ["Job 1"]
    assert not {"/jobs/2", "/jobs/3"} & set(server.requests)


def test_robots_txt_holds_on_a_linked_host(server, monkeypatch):
    monkeypatch.setattr(addresses, "is_public", lambda address: True)
    with Server({"/robots.txt": "User-agent: *\nDisallow: /jobs/b", "*": page(job("Away"))}) as other:
        assert titles(watch(server, links(f"{other.url}/jobs/a", f"{other.url}/jobs/b"))) == ["Away"]
    assert other.requests == ["/robots.txt", "/jobs/a"]


@pytest.mark.parametrize(
    "robots", [(503, {}, ""), (429, {}, ""), "User-agent: *\nDisallow: /", "User-agent: *\nCrawl-delay: 999"]
)
def test_stays_out(server, robots):
    server.routes["/robots.txt"] = robots
    answer = fetch(watch(server, links("/jobs/1")))
    assert answer.outcome == Outcome.FAILED
    assert "robots.txt" in answer.detail
    assert set(server.requests) == {"/robots.txt"}


def test_a_crawl_delay_is_kept_and_shortens_the_run(server, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: sum(waits)))
    monkeypatch.setattr(limits, "asyncio", SimpleNamespace(Semaphore=asyncio.Semaphore, sleep=sleep))
    server.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 60"
    assert fetch(watch(server, links(*(f"/jobs/{n}" for n in range(9))))).outcome == Outcome.PARTIAL
    assert waits == [60] * 5


def test_no_link_leads_to_another_private_origin(server):
    with Server({"*": page(job("Secret"))}) as other:
        server.routes["/jobs/out"] = (302, {"Location": f"{other.url}/jobs/c"}, "")
        away = [f"{other.url}/jobs/a", f"http://localhost:{other.server_port}/jobs/b", "/jobs/out"]
        answer = fetch(watch(server, links("/jobs/1", *away)))
    assert other.requests == []
    assert len(answer.records) == 1
    assert answer.detail.startswith("links not followed: 3")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<!DOCTYPE urlset [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><urlset>&b;</urlset>', "DOCTYPE"),
        ("<urlset>" + "<a>" * 100, "nested"),
        ("<urlset><url>", "not whole XML"),
        (sitemap(dict.fromkeys("abc", "")), "entries"),
        (gzip.compress(bytes(10_000)), "larger"),
        (b"\x1f\x8b broken gzip", "compression"),
        ("x" * 2000, "larger"),
    ],
    ids=range(7),
)
def test_a_hostile_sitemap_or_page_is_refused(server, monkeypatch, body, cause):
    monkeypatch.setattr(sitemaps, "MOST_ENTRIES", 2)
    monkeypatch.setattr(sitemaps, "LARGEST_BYTES", 1000)
    monkeypatch.setattr(content, "LARGEST_BYTES", 1000)
    answer = fetch(watch(server, body))
    assert answer.outcome == Outcome.FAILED
    assert cause in answer.detail


def test_a_page_in_another_encoding(server):
    body = '<meta charset="windows-1251">' + page(job("TITLE")).replace("TITLE", "Юрист")
    assert titles(watch(server, body.encode("cp1251"))) == ["Юрист"]


def test_names_and_records_carry_no_credentials(server):
    name = board_name("https://me:hunter2@WWW.Example.com:8443/Careers/../Jobs/?token=hunter2")
    assert re.fullmatch(r"example\.com-8443-jobs-[0-9a-f]{6}", name)
    assert board_name("https://example.com/?team=a") != board_name("https://example.com/?team=b")
    server.routes["/"] = page(job("A"))
    [record] = fetch(Rounds("pages", None, urls=[server.url.replace("//", "//me:hunter2@")])).records
    assert b"hunter2" not in record.body


@pytest.mark.parametrize("url", ["example.com/jobs", "file:///jobs.html", "", "http://[bad"])
def test_only_web_addresses_are_settings(url):
    with pytest.raises(ValidationError, match="not a web address"):
        PagesSettings(urls=[url])
