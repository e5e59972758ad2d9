"""Company, job titles, place and terms from a Hacker News hiring post."""

from jobmarket.extraction.headers.openings import is_for_unlike_jobs, read_opening
from jobmarket.extraction.headers.reader import Header, read_header

__all__ = ["Header", "is_for_unlike_jobs", "read_header", "read_opening"]
