"""The Altair charts. They hold no data: rows join them in the browser, so no text can become an expression.

Colours are the page's CSS variables, so a chart follows dark mode and print without being drawn again.
"""

from typing import Any

import altair as alt

Spec = dict[str, Any]

ACCENT = "var(--accent)"
SERIES = [ACCENT, "var(--series-2)", "var(--series-3)", "var(--series-4)", "var(--series-5)"]
# Series differ by more than colour, for print and for colour-blind readers.
DASHES = [[1, 0], [6, 3], [2, 2], [8, 3, 2, 3], [12, 3]]
HEIGHT = 230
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


def bars(number_format: str) -> Spec:
    """Rows of `name`, `value` and `text`, in the order given."""
    base = _base().encode(_names(), alt.X("value:Q", axis=None), tooltip=_tooltip(number_format))
    labels = base.mark_text(align="left", dx=6, aria=False).encode(text="text:N")
    return _spec(alt.layer(base.mark_bar(color=ACCENT, cornerRadiusEnd=3, size=14), labels), alt.Step(26))


def paired_bars() -> Spec:
    """Rows of `name`, `series`, and a share as `value`."""
    base = _base().encode(
        _names(), alt.X("value:Q", axis=None), alt.YOffset("series:N", sort=None), tooltip=_tooltip(".0%")
    )
    marks = base.mark_bar(cornerRadiusEnd=2, size=11).encode(_series_colour())
    labels = base.mark_text(align="left", dx=5, fontSize=11, aria=False).encode(
        alt.Text("value:Q", format=".0%")
    )
    return _spec(alt.layer(marks, labels), alt.Step(17))


def ranges(title: str) -> Spec:
    """Rows of `name`, `low`, `value`, `high`, and `text` for the middle."""
    base = _base().encode(_names(), tooltip=[*_tooltip(",.0f"), alt.Tooltip("range:N", title="Middle half")])
    axis = alt.Axis(format="~s", tickCount=4, title=title)
    span = base.mark_bar(color=ACCENT, opacity=0.25, cornerRadius=5, size=10).encode(
        alt.X("low:Q", axis=axis, scale=alt.Scale(zero=False, nice=False, padding=36)), x2="high:Q"
    )
    middle = base.mark_circle(color=ACCENT, opacity=1, size=110).encode(x="value:Q")
    labels = base.mark_text(dy=-13, aria=False).encode(x="value:Q", text="text:N")
    return _spec(alt.layer(span, middle, labels), alt.Step(40))


def lines(number_format: str, *, monthly: bool) -> Spec:
    """Rows of `date` (ISO), `series` and `value`."""
    date_format = "%b %Y" if monthly else "%-d %b"
    dates = alt.Axis(format=date_format, grid=False, title=None, labelOverlap="greedy", labelAngle=0)
    base = _base().encode(
        alt.X("date:T", axis=dates, scale=alt.Scale(type="utc")),
        alt.Y("value:Q", axis=alt.Axis(format=number_format, tickCount=4, title=None)),
        _series_colour(),
    )
    points = base.mark_circle(size=30 if monthly else 120, opacity=1 if monthly else 0, aria=False).encode(
        tooltip=[
            alt.Tooltip("series:N", title="Series"),
            alt.Tooltip("date:T", title="Date", timeUnit="utcyearmonthdate", format=date_format),
            alt.Tooltip("value:Q", title="Value", format=number_format),
        ]
    )
    return _spec(alt.layer(base.mark_line(strokeWidth=2).encode(_series_dash()), points), HEIGHT)


def survival() -> Spec:
    """Rows of `days`, `series`, `value`, `low`, `high` and `at_risk`."""
    days = alt.Axis(title="Days since posting", grid=False, tickCount=6)
    shares = alt.Axis(format=".0%", values=[0, 0.25, 0.5, 0.75, 1], title=None)
    base = _base().encode(
        alt.X("days:Q", axis=days, scale=alt.Scale(nice=False, zero=True)), _series_colour()
    )
    band = base.mark_area(opacity=0.14, interpolate="step-after", aria=False).encode(
        alt.Y("low:Q", axis=shares, scale=alt.Scale(domain=[0, 1])), y2="high:Q"
    )
    curve = base.mark_line(strokeWidth=2, interpolate="step-after").encode(_series_dash(), y="value:Q")
    points = base.mark_circle(size=120, opacity=0, aria=False).encode(
        y="value:Q",
        tooltip=[
            alt.Tooltip("series:N", title="Group"),
            alt.Tooltip("days:Q", title="Days", format=".0f"),
            alt.Tooltip("value:Q", title="Still open", format=".0%"),
            alt.Tooltip("at_risk:Q", title="Postings watched"),
        ],
    )
    return _spec(alt.layer(band, curve, points), 280)


def _base() -> alt.Chart:
    return alt.Chart(alt.NamedData(name="rows"))


def _names() -> alt.Y:
    return alt.Y("name:N", sort=None, title=None)


def _series_colour() -> alt.Color:
    return alt.Color("series:N", sort=None, scale=alt.Scale(range=SERIES))


def _series_dash() -> alt.StrokeDash:
    return alt.StrokeDash("series:N", sort=None, scale=alt.Scale(range=DASHES))


def _tooltip(number_format: str) -> list[alt.Tooltip]:
    return [
        alt.Tooltip("name:N", title="Name"),
        alt.Tooltip("value:Q", title="Value", format=number_format),
        alt.Tooltip("jobs:Q", title="Jobs", format=","),
    ]


def _spec(chart: alt.LayerChart | alt.FacetChart, height: int | alt.Step) -> Spec:
    spec: Spec = chart.to_dict(validate=False)
    size = height if isinstance(height, int) else height.to_dict(validate=False)
    return spec | {"height": size, "autosize": {"type": "fit-x", "contains": "padding"}, "config": CONFIG}
