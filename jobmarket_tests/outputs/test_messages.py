import email
import email.policy
import html
import json
import re
from unittest import mock

import pytest
from pydantic import SecretStr

from jobmarket.outputs.messages import fits, send

SLACK = "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ"
DISCORD = f"discord://{'1' * 24}/{'t' * 64}"
TELEGRAM = "tgram://123456789:abcdefg_hijklmnop/100"
LINK = "https://jobs.example/a_b_c?x=1&gh_jid=2#top"
HOSTILE = (
    "<!channel> @here @everyone <@U1> <#C1> <https://bad.example|Apply> [Apply](https://bad.example)\n"
    "<a href='https://bad.example'>Apply</a> <b>loud</b> **loud** ||spoiler|| `code` \x1b[2J\n"
    f"# Heading\n- item\nhttps://bad.example/@everyone/[x](y)**z**\n{LINK}"
)


@pytest.fixture
def posted():
    """What would have gone to the service. Nothing leaves the process."""
    payloads = []

    def request(_session, *_, data=None, **__):
        payloads.append(json.loads(data))
        return mock.Mock(status_code=200, content=b"ok", text="ok", headers={})

    with mock.patch("requests.sessions.Session.request", request):
        yield payloads


def assert_no_mention_or_link(payload):
    assert not re.search(r"@\w|<[!@#]|<http|\]\(|<a |\\u001b", json.dumps(payload))


@pytest.mark.parametrize("options", ["", "?format=markdown", "?blocks=yes"])
def test_slack(posted, options):
    assert send(SecretStr(SLACK + options), "<!channel> @here", HOSTILE)
    [payload] = posted
    assert_no_mention_or_link(payload)
    assert not payload.get("mrkdwn")
    assert '"type": "mrkdwn"' not in json.dumps(payload)
    assert html.escape(LINK) in json.dumps(payload)


@pytest.mark.parametrize("options", ["", "?format=markdown"])
def test_discord(posted, options):
    assert send(SecretStr(DISCORD + options), "@everyone", HOSTILE)
    [payload] = posted
    assert_no_mention_or_link(payload)
    assert payload["content"].endswith(f"\n{LINK}")
    assert not re.search(r"(?<!\\)[*|`#\[]|\n-", payload["content"].removesuffix(LINK))


def test_telegram(posted):
    assert send(SecretStr(TELEGRAM), "title", HOSTILE)
    [payload] = posted
    assert_no_mention_or_link(payload)
    assert payload["parse_mode"] == "HTML"
    assert "<" not in payload["text"].removeprefix("<b>title</b>")
    assert html.escape(LINK) in payload["text"]


@pytest.mark.parametrize("options", ["", "?format=html"])
def test_email(options):
    with mock.patch("smtplib.SMTP") as smtp:
        smtp.return_value.sendmail.return_value = {}
        assert send(SecretStr(f"mailto://me:word@mail.example{options}"), "title", HOSTILE)
    message = email.message_from_string(
        smtp.return_value.sendmail.call_args.args[2], policy=email.policy.default
    )
    body = message.get_body(("html", "plain"))
    assert body.get_content_subtype() == ("html" if options else "plain")
    assert LINK in body.get_content().replace("&amp;", "&")
    if options:
        assert set(re.findall(r"<(\w+)", body.get_content())) == {"br"}


def test_a_message_too_long_for_the_service_is_split_rather_than_refused(posted):
    body = "a line of words\n" * 200
    assert (fits(SecretStr(SLACK), "title", body), fits(SecretStr(DISCORD), "title", body)) == (True, False)
    assert send(SecretStr(DISCORD), "title", body)
    assert [len(payload["content"]) <= 2000 for payload in posted] == [True, True]


def test_an_unknown_address_fails_without_raising():
    assert not send(SecretStr("nonsense://"), "title", "body")


@pytest.mark.parametrize("line", ["a line of words\n" * 2, "Kỹ sư dữ liệu 数据 😀\n"])
def test_ntfy_is_sent_no_more_bytes_than_it_takes(posted, line):
    url = SecretStr("ntfy://ntfy.example/jobs")
    assert (fits(url, "title", line * 100), fits(url, "title", line * 150)) == (True, False)
    assert send(url, "title", line * 100)
    assert len(posted) == 1
    assert send(url, "title", line * 300)
    assert max(len(payload["message"].encode()) for payload in posted) <= 4096
