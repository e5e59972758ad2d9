"""The ways in which a board's answer goes wrong, and the days on which it does."""

from enum import StrEnum

from jobmarket.simulation.dice import Dice

UNAVAILABLE_PAGE = b"<html><body><h1>503 Service Unavailable</h1></body></html>"
BLOCK_PAGE = b"<!DOCTYPE html><html><title>One moment</title><body>Checking your browser.</body></html>"


class Outage(StrEnum):
    UNAVAILABLE = "unavailable"
    BLOCK_PAGE = "block_page"
    CUT_JSON = "cut_json"
    EMPTY_LIST = "empty_list"
    SHORT_LIST = "short_list"


def draw_outages(dice: Dice, rate: float, first_day: int, last_day: int) -> dict[int, Outage]:
    """Each lasts one day and lies between two sound ones."""
    outages: dict[int, Outage] = {}
    for day in range(first_day + 1, last_day):
        if day - 1 not in outages and dice.chance(rate):
            outages[day] = dice.pick(list(Outage))
    return outages
