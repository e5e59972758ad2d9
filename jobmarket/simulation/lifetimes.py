"""How long postings stay open: a law for each role, a pace for each company, and clear-outs."""

import math
from functools import cache
from statistics import NormalDist, fmean

from jobmarket.simulation.dice import Dice

# Lifetimes follow a gamma distribution of shape 2: few postings close in their first days.
SHAPE = 2
# A company closes and opens postings this many times as fast as the average one: from about 0.5 to 1.7.
_PACES = [math.exp(NormalDist(0, 0.35).inv_cdf((rank + 0.5) / 15)) for rank in range(15)]
PACES = tuple(pace / fmean(_PACES) for pace in _PACES)
# Now and then a company closes a share of its postings at once, whatever their age.
CLEAR_OUTS_PER_DAY = 1 / 60
CLEARED_SHARE = 0.15
_CLEARED_PER_DAY = CLEAR_OUTS_PER_DAY * CLEARED_SHARE


def draw_lifetime(dice: Dice, median_days: float, *, is_open_now: bool = False) -> float:
    """At pace 1, without clear-outs. Long lives are likelier to be open now: that adds 1 to the shape."""
    return dice.gamma(SHAPE + is_open_now, _scale(median_days))


def share_open(median_days: float, age_days: float) -> float:
    """The truth over all companies' new postings, with their paces and clear-outs."""
    return _share_open(_scale(median_days), age_days)


def mean_lifetime(median_days: float) -> float:
    """At pace 1, with clear-outs."""
    rate = 1 / _scale(median_days)
    return 1 / (rate + _CLEARED_PER_DAY) + rate / (rate + _CLEARED_PER_DAY) ** 2


def _share_open(scale: float, age_days: float) -> float:
    # A quick company posts more, so it counts for more.
    ages = [(pace, pace * age_days / scale) for pace in PACES]
    return fmean(pace * (1 + age) * math.exp(-age) for pace, age in ages) * math.exp(
        -_CLEARED_PER_DAY * age_days
    )


@cache
def _scale(median_days: float) -> float:
    """The gamma's scale that gives the whole market this median."""
    low, high = 0.0, 10 * median_days
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if _share_open(middle, median_days) < 0.5 else (low, middle)
    return high
