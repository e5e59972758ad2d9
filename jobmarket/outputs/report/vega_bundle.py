"""The JavaScript that draws the charts."""

import re
from functools import cache
from importlib.metadata import version
from pathlib import Path

import altair as alt
import xxhash

VEGA_LITE = ".".join(alt.SCHEMA_VERSION.split(".")[:2])
STAMP = f"vl-convert {version('vl-convert-python')}, Vega-Lite {VEGA_LITE}"


def vega_bundle(earlier_report: Path) -> str:
    """Bundling takes two seconds, so an earlier report's copy is used if it is whole and of this version."""
    try:
        earlier = earlier_report.read_bytes().decode(errors="replace")
    except OSError:
        earlier = ""
    if found := re.search(r'<script id="vega">(/\*[^\n]*\n)(.*?)</script>', earlier, re.DOTALL):
        heading, code = found.groups()
        if heading == _heading(code):
            return heading + code
    code = _bundle()
    return _heading(code) + code


def _heading(code: str) -> str:
    return f"/* {STAMP}, {xxhash.xxh3_64_hexdigest(code.encode())} */\n"


@cache
def _bundle() -> str:
    import vl_convert

    return vl_convert.javascript_bundle(vl_version=VEGA_LITE)  # type: ignore[call-arg]
