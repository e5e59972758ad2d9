"""Splitting a list that is over Workday's cap by one of the site's own filters."""

from collections.abc import Container
from contextlib import suppress
from statistics import multimode

import msgspec

from jobmarket.sources.workday.listing import CAP, Page


class Value(msgspec.Struct):
    id: str
    count: int


class Facet(msgspec.Struct, rename="camel"):
    facet_parameter: str
    values: list[Value]

    @property
    def total(self) -> int:
        return sum(value.count for value in self.values)


def facet_to_split_by(page: Page, applied: Container[str]) -> Facet | None:
    """One in which each posting has exactly one value, as far as the counts show."""
    facets = []
    for sent in page.facets if isinstance(page.facets, list) else ():
        # Places come as groups of facets, and a posting can have several of them.
        with suppress(msgspec.ValidationError):
            facets.append(msgspec.convert(sent, Facet))
    facets = [facet for facet in facets if facet.total >= CAP and facet.facet_parameter not in applied]
    # A facet that postings can lack, or have twice, disagrees with the others on the total.
    total = max(multimode(facet.total for facet in facets), default=0)
    whole = (facet for facet in facets if facet.total == total)
    return min(whole, key=lambda facet: max(value.count for value in facet.values), default=None)
