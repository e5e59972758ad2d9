"""Employment type, years of experience, visa sponsorship and languages."""

from jobmarket.extraction.terms.reader import Terms, read_terms

__all__ = ["Terms", "read_terms"]
