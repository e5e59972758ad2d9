"""Putting the sections, styles and scripts together into one page."""

import base64
import hashlib
from collections.abc import Sequence
from datetime import UTC, timedelta
from pathlib import Path
from typing import Any

import jinja2
import msgspec

from jobmarket.outputs.applications import Application
from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.headlines import headlines
from jobmarket.outputs.report.job_list import JobList, list_jobs, packed
from jobmarket.outputs.report.market import Market
from jobmarket.outputs.report.sections import ANALYSES, jobs, learning, new, sources
from jobmarket.outputs.report.sections.applications import section as applications_section
from jobmarket.outputs.search.jobs import LONGEST_WHOLE_WORD
from jobmarket.warehouse.health import STALE_AFTER

FOLDER = Path(__file__).parent
STYLES = ["theme", "layout", "tables", "jobs", "print"]
# One script, in this order: each file may use what the earlier ones define.
SCRIPTS = [
    *("elements", "address", "commands", "job_filters", "job_dialog", "job_table"),
    *("charts", "navigation", "start"),
]
VEGA = ["vendor/vega", "vendor/vega-lite", "vendor/vega-embed"]


def render_page(market: Market, applications: Sequence[Application]) -> str:
    job_list = list_jobs(market)
    sections = [new.section(market, job_list), jobs.section(market, job_list)]
    if applications:
        sections.append(applications_section(market, applications))
    if market.has_profile:
        sections.append(learning.section(market))
    sections += [analysis(market) for analysis in ANALYSES]
    vega = f"/*\n{_static(VEGA, 'LICENSE')}*/\n{_static(VEGA, 'min.js')}"
    script = '"use strict";\n' + _static(SCRIPTS, "js")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(
        market=market,
        headlines=headlines(market),
        warning=sources.warning(market),
        sections=sections,
        policy=_security_policy(vega, script),
        style=_static(STYLES, "css"),
        data=_data(market, job_list, applications, sections),
        vega=vega,
        script=script,
    )


def _static(names: list[str], suffix: str) -> str:
    return "\n".join((FOLDER / "static" / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)


def _data(
    market: Market, job_list: JobList, applications: Sequence[Application], sections: list[Section]
) -> str:
    """JSON that cannot end the script element that holds it."""
    data = {
        "timezone": market.zone.key,
        "asOf": market.as_of and market.as_of.replace(tzinfo=UTC).timestamp(),
        "staleAfterHours": STALE_AFTER / timedelta(hours=1),
        "longestWholeWord": LONGEST_WHOLE_WORD,
        "roles": {role: market.label(role) for role in ("all", *market.roles)},
        "stages": {each.job["job_key"]: each.stage for each in applications},
        "postings": packed(market, job_list),
        "charts": _charts(sections),
    }
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")


def _charts(sections: list[Section]) -> dict[str, Any]:
    return {
        f"{section.anchor}-{number}": {"spec": panel.chart, "views": [view.rows for view in panel.views]}
        for section in sections
        for number, panel in enumerate(section.panels)
        if panel.chart and panel.views
    }


def _security_policy(*scripts: str) -> str:
    """Only these scripts run, and nothing is loaded. Vega's tooltips need inline styles."""
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
