"""Any careers page that carries schema.org JobPosting data."""

from jobmarket.sources.pages.source import Pages, PagesSettings, board_name

__all__ = ["Pages", "PagesSettings", "board_name"]
