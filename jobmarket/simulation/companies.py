"""Made-up employers, and the places where they hire."""

from dataclasses import dataclass

from jobmarket.simulation.dice import Dice
from jobmarket.simulation.lifetimes import PACES

BOARD_SOURCES = ("greenhouse", "lever", "ashby")


@dataclass(frozen=True)
class Place:
    city: str
    country: str
    country_code: str
    currency: str
    currency_sign: str
    pay_factor: float  # local currency paid for each dollar that the job pays in the United States


PLACES = (
    Place("New York", "United States", "US", "USD", "$", 1.05),
    Place("San Francisco", "United States", "US", "USD", "$", 1.12),
    Place("Austin", "United States", "US", "USD", "$", 0.95),
    Place("Chicago", "United States", "US", "USD", "$", 0.94),
    Place("Seattle", "United States", "US", "USD", "$", 1.05),
    Place("Toronto", "Canada", "CA", "CAD", "CA$", 0.88),
    Place("London", "United Kingdom", "GB", "GBP", "£", 0.54),
    Place("Manchester", "United Kingdom", "GB", "GBP", "£", 0.44),
    Place("Berlin", "Germany", "DE", "EUR", "€", 0.53),
    Place("Amsterdam", "Netherlands", "NL", "EUR", "€", 0.54),
    Place("Paris", "France", "FR", "EUR", "€", 0.46),
    Place("Madrid", "Spain", "ES", "EUR", "€", 0.37),
    Place("Sydney", "Australia", "AU", "AUD", "A$", 0.98),
    Place("Bengaluru", "India", "IN", "INR", "₹", 17.0),
)

# The counts of heads and tails share no factor, so stepping through both gives every pair once.
# fmt: off
NAME_HEADS = (
    "Quill", "Bramble", "Tansy", "Marl", "Osier", "Fennel", "Wren", "Sorrel", "Thistle", "Lark", "Juniper",
    "Ember", "Teasel", "Plover", "Sedge", "Cobble", "Yarrow", "Dunlin", "Myrtle", "Heron", "Umber", "Vetch",
    "Alder",
)
NAME_TAILS = (
    "metric", "loom", "harbor", "stack", "forge", "grid", "ledger", "route", "beam", "kiln", "port", "mesh",
    "cart", "spire", "dock", "lane", "vault",
)
TRADES = (
    "freight booking for small shippers", "payroll for restaurants", "scheduling for clinics",
    "billing for solar installers", "a marketplace for used lab equipment", "insurance for cyclists",
    "stock planning for grocers", "ticketing for regional railways", "lending for family farms",
)
# fmt: on


@dataclass(frozen=True)
class Company:
    number: int
    name: str
    trade: str
    offices: tuple[Place, ...]
    pay_level: float
    states_pay: float  # the share of its postings that do
    pace: float  # how fast its postings come and go, against the average

    @property
    def board(self) -> str:
        return self.name.lower().replace(" ", "-")

    @property
    def source(self) -> str:
        return BOARD_SOURCES[self.number % len(BOARD_SOURCES)]


def invent_company(seed: int, number: int) -> Company:
    """Different numbers give different names."""
    dice = Dice(seed, "company", number)
    name = NAME_HEADS[number % len(NAME_HEADS)] + NAME_TAILS[number % len(NAME_TAILS)]
    if lap := number // (len(NAME_HEADS) * len(NAME_TAILS)):
        name += f" {lap + 1}"
    elsewhere = list(PLACES)
    offices = tuple(elsewhere.pop(dice.below(len(elsewhere))) for _ in range(3 + dice.below(3)))
    trade, pay_level, states_pay = dice.pick(TRADES), dice.between(0.9, 1.12), dice.between(0.4, 0.95)
    return Company(number, name, trade, offices, pay_level, states_pay, dice.pick(PACES))


def invent_outsiders(seed: int, watched: int) -> list[Company]:
    """Employers with no watched board, who are met only in feeds and threads."""
    return [invent_company(seed, watched + offset) for offset in range(120)]
