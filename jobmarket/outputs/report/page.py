"""Putting the sections, styles and scripts together into one page."""

import base64
import hashlib
from pathlib import Path
from typing import Any

import jinja2

from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.headlines import headlines
from jobmarket.outputs.report.job_list import read_jobs, script_json
from jobmarket.outputs.report.market import Market
from jobmarket.outputs.report.sections import ANALYSES, jobs, new, sources

FOLDER = Path(__file__).parent
STYLES = ["theme", "layout", "tables", "jobs", "print"]
# One script, in this order: each file may use what the earlier ones define.
SCRIPTS = ["elements", "job_dialog", "job_table", "charts", "navigation"]
VEGA = ["vendor/vega", "vendor/vega-lite", "vendor/vega-embed"]


def render_page(market: Market) -> str:
    job_list = read_jobs(market)
    sections = [new.section(market, job_list), jobs.section(job_list)]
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
        troubled_boards=sources.count_troubled(market),
        sections=sections,
        policy=_security_policy(vega, script),
        style=_static(STYLES, "css"),
        data=script_json({"timezone": market.zone.key, "jobs": job_list.jobs, "charts": _charts(sections)}),
        vega=vega,
        script=script,
    )


def _static(names: list[str], suffix: str) -> str:
    return "\n".join((FOLDER / "static" / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names)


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
