"""Workday's careers sites, through the undocumented API that their own pages use."""

from jobmarket.sources.workday.source import Workday

__all__ = ["Workday"]
