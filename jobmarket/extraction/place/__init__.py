"""Where a job is, and whether it can be done from elsewhere."""

from jobmarket.extraction.place.countries import resolve_countries
from jobmarket.extraction.place.location import looks_like_place
from jobmarket.extraction.place.reader import Place, read_place

__all__ = ["Place", "looks_like_place", "read_place", "resolve_countries"]
