"""A seeded job market whose truth is known, for the demo, property tests and benchmarks.

It speaks the real services' wire formats, and knows nothing of the code that reads them.
Every company and every word in it is made up.
"""

from jobmarket.simulation.market import Market, SimulatedAnswer
from jobmarket.simulation.plan import MarketPlan
from jobmarket.simulation.roles import TRUE_MEDIAN_DAYS

__all__ = ["TRUE_MEDIAN_DAYS", "Market", "MarketPlan", "SimulatedAnswer"]
