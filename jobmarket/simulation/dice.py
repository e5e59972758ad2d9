"""Random draws that are the same in every process and on every Python version."""

import math
import random
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Generic, TypeVar

T = TypeVar("T")


class Dice:
    """Python promises a stable sequence for `Random.random` alone, so every draw is built on it."""

    def __init__(self, *name: object) -> None:
        self.fraction = random.Random("/".join(map(str, name))).random

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.fraction()

    def below(self, limit: int) -> int:
        return int(self.fraction() * limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def exponential(self, mean: float) -> float:
        return -mean * math.log(1 - self.fraction())

    def gamma(self, shape: int, scale: float) -> float:
        return math.fsum(self.exponential(scale) for _ in range(shape))

    def arrivals(self, per_day: float, start: float, end: float) -> Iterator[float]:
        """The times of a Poisson process."""
        while per_day > 0 and (start := start + self.exponential(1 / per_day)) < end:
            yield start


class Weighted(Generic[T]):
    """Options that are drawn in proportion to their weights."""

    def __init__(self, options: Sequence[tuple[T, float]]) -> None:
        self._options = [option for option, _ in options]
        self._bounds = list(accumulate(weight for _, weight in options))

    def draw(self, dice: Dice) -> T:
        return self._options[bisect(self._bounds, dice.fraction() * self._bounds[-1])]
