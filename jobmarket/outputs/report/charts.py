"""Vega-Lite charts. They hold no data: rows join them in the browser, so no text can become an expression.

Colours are the page's CSS variables, so a chart follows dark mode and print without being drawn again.
"""

from datetime import date, timedelta
from itertools import groupby, pairwise
from typing import Any

Spec = dict[str, Any]

ACCENT = "var(--accent)"
SERIES = [ACCENT, "var(--series-2)", "var(--series-3)", "var(--series-4)", "var(--series-5)"]
# Series differ by more than colour, for print and for colour-blind readers.
DASHES = [[1, 0], [6, 3], [2, 2], [8, 3, 2, 3], [12, 3]]
HEIGHT = 230
A_MONTH = timedelta(days=31)
CONFIG = {
    "background": "transparent",
    "font": "Inter, system-ui, sans-serif",
    "padding": {"left": 2, "top": 4, "right": 10, "bottom": 2},
    "view": {"stroke": None},
    "axis": {
        "domain": False,
        "ticks": False,
        "gridColor": "var(--line)",
        "labelColor": "var(--muted)",
        "labelFontSize": 12,
        "labelPadding": 8,
        "labelLimit": 140,
        "labelSeparation": 10,
        "titleColor": "var(--muted)",
        "titleFontSize": 12,
        "titleFontWeight": 400,
        "titlePadding": 10,
    },
    "axisBand": {"labelColor": "var(--text)"},
    "text": {"color": "var(--muted)", "fontSize": 12},
    # The page draws legends, since Vega's do not wrap on a phone.
    "legend": {"disable": True},
}
NAMES = {"field": "name", "type": "nominal", "sort": None, "title": None}
COLOUR = {"field": "series", "type": "nominal", "sort": None, "scale": {"range": SERIES}}
DASH = COLOUR | {"scale": {"range": DASHES}}


def bars(number_format: str) -> Spec:
    """Rows of `name`, `value` and `text`, in the order given."""
    shared = {"y": NAMES, "x": _number("value", axis=None), "tooltip": _tooltip(number_format)}
    bar = _layer("bar", shared, color=ACCENT, cornerRadiusEnd=3, size=14)
    labels = _layer("text", shared | {"text": _text("text")}, align="left", dx=6, aria=False)
    return _spec([bar, labels], height={"step": 26})


def paired_bars() -> Spec:
    """Rows of `name`, `series`, and a share as `value`."""
    offset = _text("series", sort=None)
    shared = {"y": NAMES, "x": _number("value", axis=None), "yOffset": offset, "tooltip": _tooltip(".0%")}
    bar = _layer("bar", shared | {"color": COLOUR}, cornerRadiusEnd=2, size=11)
    share = _number("value", format=".0%")
    labels = _layer("text", shared | {"text": share}, align="left", dx=5, fontSize=11, aria=False)
    return _spec([bar, labels], height={"step": 17})


def ranges(title: str) -> Spec:
    """Rows of `name`, `low`, `value`, `high`, and `text` for the middle."""
    tooltip = [*_tooltip(",.0f"), _text("range", title="Middle half")]
    shared = {"y": NAMES, "x": _number("value"), "tooltip": tooltip}
    axis = {"format": "~s", "tickCount": 4, "title": title}
    low = _number("low", axis=axis, scale={"zero": False, "nice": False, "padding": 36})
    ends = {"x": low, "x2": {"field": "high"}}
    span = _layer("bar", shared | ends, color=ACCENT, opacity=0.25, cornerRadius=5, size=10)
    middle = _layer("circle", shared, color=ACCENT, opacity=1, size=110)
    labels = _layer("text", shared | {"text": _text("text")}, dy=-13, aria=False)
    return _spec([span, middle, labels], height={"step": 40})


def lines(number_format: str, *, monthly: bool) -> Spec:
    """Rows of `date` (ISO), `series` and `value`."""
    when = {"field": "date", "type": "temporal"}
    date_format = "%b %Y" if monthly else "%-d %b"
    dates = {"format": date_format, "grid": False, "title": None, "labelOverlap": "greedy", "labelAngle": 0}
    shared = {
        "x": when | {"axis": dates, "scale": {"type": "utc"}},
        "y": _number("value", axis={"format": number_format, "tickCount": 4, "title": None}),
        "color": COLOUR,
    }
    tooltip = [
        _text("series", title="Series"),
        when | {"title": "Date", "timeUnit": "utcyearmonthdate", "format": date_format},
        _number("value", title="Value", format=number_format),
    ]
    line = _layer("line", shared | {"strokeDash": DASH}, strokeWidth=2)
    opacity = {"condition": {"test": "datum.endsLine", "value": 1}, "value": int(monthly)}
    points = _layer("circle", shared | {"tooltip": tooltip, "opacity": opacity}, size=36, aria=False)
    return _spec([line, points], height=HEIGHT)


def with_gaps(rows: list[Spec], longest_step: timedelta = A_MONTH) -> list[Spec]:
    """Rows for `lines`, with an empty value wherever nothing was measured, so that no line is drawn there."""
    drawn = []
    for _, group in groupby(rows, key=lambda row: row["series"]):
        series = sorted(map(dict, group), key=lambda row: row["date"])
        drawn.append(series[0])
        for earlier, later in pairwise(series):
            start = date.fromisoformat(earlier["date"])
            if date.fromisoformat(later["date"]) - start > longest_step:
                drawn.append(earlier | {"date": str(start + longest_step), "value": None})
                earlier["endsLine"] = later["endsLine"] = True
            drawn.append(later)
    return drawn


def survival() -> Spec:
    """Rows of `days`, `series`, `value`, `low`, `high` and `at_risk`."""
    days = {"title": "Days since posting", "grid": False, "tickCount": 6}
    shares = {"format": ".0%", "values": [0, 0.25, 0.5, 0.75, 1], "title": None}
    shared = {
        "x": _number("days", axis=days, scale={"nice": False, "zero": True}),
        "y": _number("value"),
        "color": COLOUR,
    }
    bounds = {"y": _number("low", axis=shares, scale={"domain": [0, 1]}), "y2": {"field": "high"}}
    tooltip = [
        _text("series", title="Group"),
        _number("days", title="Days", format=".0f"),
        _number("value", title="Still open", format=".0%"),
        _number("at_risk", title="Postings watched"),
    ]
    band = _layer("area", shared | bounds, opacity=0.14, interpolate="step-after", aria=False)
    curve = _layer("line", shared | {"strokeDash": DASH}, strokeWidth=2, interpolate="step-after")
    points = _layer("circle", shared | {"tooltip": tooltip}, size=120, opacity=0, aria=False)
    return _spec([band, curve, points], height=280)


def _number(field: str, **options: object) -> Spec:
    return {"field": field, "type": "quantitative", **options}


def _text(field: str, **options: object) -> Spec:
    return {"field": field, "type": "nominal", **options}


def _tooltip(number_format: str) -> list[Spec]:
    return [
        _text("name", title="Name"),
        _number("value", title="Value", format=number_format),
        _number("jobs", title="Jobs", format=","),
    ]


def _layer(mark: str, encoding: Spec, **style: object) -> Spec:
    return {"mark": {"type": mark, **style}, "encoding": encoding}


def _spec(layers: list[Spec], height: int | Spec) -> Spec:
    autosize = {"type": "fit-x", "contains": "padding"}
    return {
        "data": {"name": "rows"},
        "layer": layers,
        "height": height,
        "autosize": autosize,
        "config": CONFIG,
    }
