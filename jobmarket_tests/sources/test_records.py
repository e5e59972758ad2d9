import codecs

import pytest

from jobmarket.observations import Outcome
from jobmarket.sources import SOURCES, FetchError
from jobmarket.sources.records import decode_json, split_records
from jobmarket_tests.sources.rounds import ids


@pytest.mark.parametrize(
    "text", [b"plain", b"caf\xe9", rb"half \ud83d", rb"\uDE00 \ud83d\ude00 \\ud83d"], ids=repr
)
@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8])
def test_bodies_stay_as_sent_and_broken_text_costs_nothing(start, text):
    bodies = [b'{ "id" : 7100200301,\n"x":1.50}', b'{"t":"' + text + b'","id":"b"}', b'{"id":"c"}']
    answer = split_records(start + b"[ " + b" , ".join(bodies) + b"]")
    assert answer.outcome == Outcome.OK
    assert ids(answer) == ["7100200301", "b", "c"]
    assert [bytes(record.body) for record in answer.records] == bodies


def test_decoding_replaces_only_the_broken_characters():
    assert decode_json(b'"\xff \\ud83d \\ud83d\\ude00 \\\\ud83d"', str) == "\ufffd \ufffd 😀 \\ud83d"


@pytest.mark.parametrize(
    "entry",
    [b"{}", b"null", b"3", b'{"id":null}', b'{"id":" "}', b'{"id":true}', b'{"id":[1]}', b'{"id":"\xff"}'],
)
def test_an_entry_without_a_readable_id_is_skipped_and_counted(entry):
    answer = split_records(b"[" + entry + b',{"id":1}]')
    assert (answer.outcome, ids(answer), answer.unreadable_count) == (Outcome.OK, ["1"], 1)


def test_a_repeated_id_is_kept_once_and_makes_the_fetch_partial():
    answer = split_records(b'[{"id":1},{"id":"1"},{"id":2}]')
    assert (answer.outcome, ids(answer)) == (Outcome.PARTIAL, ["1", "2"])


@pytest.mark.parametrize(
    ("meta", "outcome"),
    [
        (b'{"total":1}', Outcome.OK),
        (b"null", Outcome.OK),
        (b'{"total":2}', Outcome.PARTIAL),
        (b'{"total":"2"}', Outcome.PARTIAL),
        (b'{"total":0}', Outcome.PARTIAL),
    ],
)
def test_a_stated_total_must_agree(meta, outcome):
    assert SOURCES["greenhouse"].read(b'{"jobs":[{"id":1}],"meta":' + meta + b"}").outcome == outcome


def test_only_postings_marked_unlisted_are_left_out():
    answer = SOURCES["ashby"].read(b'{"jobs":[{"id":1,"isListed":false},{"id":2,"isListed":null},{"id":3}]}')
    assert (answer.outcome, ids(answer)) == (Outcome.OK, ["2", "3"])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"\n<html>", "block page"),
        (b'{"jobs":[{"id":1}', "cut short"),
        (b'{"jobs":null}', "shape"),
        (b"[]", "shape"),
        (b'{"jobs":' + b"[" * 100_000 + b"]" * 100_000 + b"}", "nested"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_an_unusable_answer_names_its_cause(body, cause):
    with pytest.raises(FetchError, match=cause):
        split_records(body, list_field="jobs")


@pytest.mark.parametrize("value", [b"NaN", b"-Infinity", b'"a\tb\n\\" NaN"'])
def test_what_only_lenient_readers_take_costs_no_board(value):
    bodies = [b'{"pay":' + value + b',"id":1}', b'{"id":"NaN"}']
    answer = split_records(b"[" + b",".join([*bodies, b'{"id":NaN}']) + b"]")
    assert (answer.outcome, ids(answer), answer.unreadable_count) == (Outcome.OK, ["1", "NaN"], 1)
    assert [bytes(record.body) for record in answer.records] == bodies


@pytest.mark.parametrize(
    ("source", "body"),
    [
        ("workable", b'{"jobs":[{"shortcode":"1",%s}]}'),
        ("workday", b'{"total":1,"jobPostings":[{"externalPath":"/job/a_1",%s}]}'),
        ("remoteok", b'[{},{"id":"1",%s}]'),
    ],
)
def test_nor_a_board_that_is_decoded_whole(source, body):
    assert ids(SOURCES[source].read(body % b'"pay":NaN,"description":"a\tb"')) == ["1"]
