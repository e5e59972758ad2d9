import pytest

from jobmarket.extraction.text import clean_line, plain_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One <b>bo</b>ld</p><ul><li>SQL<li>dbt</ul>End", "One bold\nSQL\ndbt\nEnd"),
        ("<table><tr><td>Pay<td>$1</table>", "Pay $1"),
        ("A&nbsp; &amp; B<script>alert(1)</script><style>p {}</style>", "A & B"),
        ("&lt;b&gt; stays text, and 1 < 2", "<b> stays text, and 1 < 2"),
        ("\x1b[31mred\u202e", "[31mred"),
        ("", ""),
        ('<div title="a > b"><o:p>Word</o:p></div>', "Word"),
        pytest.param("<div><span>" * 50_000 + "Deep", "Deep", id="deep"),
        pytest.param("a" * 1_000_001, "a" * 1_000_000, id="long"),
    ],
)
def test_plain_text(markup, text):
    assert plain_text(markup) == text


@pytest.mark.parametrize(
    ("given", "cleaned"),
    [("IngÃ©nieur Data", "Ingénieur Data"), (" R&amp;D\n Lead ", "R&D Lead"), ("Cut&copy", "Cut&copy")],
)
def test_clean_line(given, cleaned):
    assert clean_line(given) == cleaned
