"""Paragraphs that fill a description to its size without naming a skill, a place or pay."""

from functools import cache

from jobmarket.simulation.dice import Dice

# fmt: off
SENTENCE_PARTS = (
    ("You will", "In your first months you will", "Most weeks you will", "With the team, you will",
     "We expect you to", "There is room to", "Over time you will", "From the start you can"),
    ("review", "simplify", "document", "improve", "rethink", "measure", "take charge of", "help to shape",
     "question", "look after", "speed up", "explain"),
    ("how we plan each quarter", "the way new customers get started", "our handovers between teams",
     "the routines behind each launch", "how we learn from mistakes", "the promises we make to customers",
     "the way feedback reaches us", "how we decide what to drop", "our oldest working habits",
     "the steps that slow colleagues down", "how we welcome new teammates", "the goals that we share"),
    ("so that small problems stay small", "with a mentor close at hand", "and write down what you find",
     "alongside people who know the trade", "in short, steady steps", "and share the results openly",
     "without waiting for permission", "while keeping meetings few", "as the company grows",
     "with time set aside to do it well", "and teach others to do the same"),
)
# fmt: on
# Enough that large markets do not compress much better than real ones.
PARAGRAPH_COUNT = 4096
SENTENCES_PER_PARAGRAPH = 4
PARAGRAPH_BYTES = 400


@cache
def _paragraphs() -> list[str]:
    dice = Dice("paragraphs")

    def sentence() -> str:
        return " ".join(dice.pick(part) for part in SENTENCE_PARTS) + "."

    return [" ".join(sentence() for _ in range(SENTENCES_PER_PARAGRAPH)) for _ in range(PARAGRAPH_COUNT)]


def draw_background(dice: Dice, size: int) -> list[str]:
    paragraphs = _paragraphs()
    return [dice.pick(paragraphs) for _ in range(round(size / PARAGRAPH_BYTES))]
