import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.linearity import PIECES, readers

READERS = readers()


@pytest.mark.parametrize("name", READERS)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map("".join))
def test_any_text_is_read_and_always_alike(name, text):
    assert READERS[name](text) == READERS[name](text)
