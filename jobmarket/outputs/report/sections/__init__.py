"""The page's sections. To add one, write a function from a Market to a Section, and list it here."""

from collections.abc import Callable

from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.market import Market
from jobmarket.outputs.report.sections import closing, companies, comparison, pay, skills, sources, trends

# These follow the sections on the user's own search.
ANALYSES: list[Callable[[Market], Section]] = [
    closing.section,
    comparison.section,
    pay.section,
    skills.section,
    trends.section,
    companies.section,
    sources.section,
]
