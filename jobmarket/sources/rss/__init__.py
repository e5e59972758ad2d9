"""Any RSS or Atom feed of jobs."""

from jobmarket.sources.rss.source import Rss

__all__ = ["Rss"]
