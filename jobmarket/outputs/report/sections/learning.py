"""What to learn next."""

from jobmarket.outputs.learning import learn_next
from jobmarket.outputs.report.blocks import Cell, Panel, Section, Table, View
from jobmarket.outputs.report.formats import count
from jobmarket.outputs.report.market import Market


def section(market: Market) -> Section:
    skills = learn_next(market.published)
    rows: list[list[str | Cell]] = [
        [
            skill["skill"],
            Cell(count(skill["jobs"], "job"), bar=skill["jobs"] / skills[0]["jobs"]),
            Cell(
                market.money(skill["median_pay"]),
                f"from {count(skill['paid_jobs'], 'job')}" if skill["paid_jobs"] else "none stated",
            ),
        ]
        for skill in skills
    ]
    caption = (
        "A job is within reach when you have two thirds of its required skills, or near substitutes, "
        "and are at most two years short."
    )
    table = Table(["Skill", "Brings within reach", "Median pay"], rows, text_columns=2)
    panel = Panel(
        "With one more skill",
        [View(caption, table=table)] if rows else [],
        "No single skill would bring another open job on your watch within reach.",
        is_wide=True,
    )
    lead = "The skills that would each bring the most open jobs on your watch within reach."
    return Section("learn", "Learn", "What to learn next", lead, [panel])
