"""What the workbook's sheets hold."""

from dataclasses import dataclass

from jobmarket.outputs.exports.marts import Mart

AMOUNT = "#,##0"
DAYS = "0.0"
SHARE = "0%"
RATIO = "0.00"
DAY = "yyyy-mm-dd"
MOMENT = "yyyy-mm-dd hh:mm"


@dataclass(frozen=True)
class Field:
    heading: str  # {currency} stands for the home currency.
    sql: str
    width: int = 13
    number_format: str = "General"
    is_link: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    summary: str
    fields: list[Field]
    rows: str  # The query from `from` on. The rows that matter most come first, in case not all fit.

    @property
    def query(self) -> str:
        return f"select {', '.join(field.sql for field in self.fields)} {self.rows}"


def sheet_of(mart: Mart) -> Sheet:
    fields = [
        Field(column.name, column.as_cell, 20, MOMENT if column.is_time else "General")
        for column in mart.columns
    ]
    return Sheet("Rows", f"The rows of {mart.name}.", fields, f'from "{mart.name}"')


_JOB_FIELDS = [
    Field("Title", "title", 44),
    Field("Company", "company", 24),
    Field("Mark", "mark", 9),
    Field("Source", "source_title", 14),
    Field("Link", "url", 32, is_link=True),
    Field("Posted", "opened_at", 12, DAY),
    Field("First seen", "first_seen_at", 17, MOMENT),
    Field("Role", "label", 22),
    Field("Seniority", "seniority"),
    Field("Work mode", "work_mode"),
    Field("Places", "array_to_string(locations, '; ')", 30),
    Field("Countries", "array_to_string(countries, ', ')"),
    Field("Yearly pay from ({currency})", "annual_min", 14, AMOUNT),
    Field("Yearly pay to ({currency})", "annual_max", 14, AMOUNT),
    Field("On-target pay", "nullif(salary_is_ote, false)"),
    Field("Employment", "replace(employment_type, '_', ' ')", 15),
    Field("Sponsors visas", "offers_visa"),
    Field("Chance open in 7 days", "chance_open_in_7_days", 15, SHARE),
    Field("Reposts", "jobs.repost_count", 11),
    Field("Skills", "array_to_string(skills, ', ')", 44),
    Field("Fit", "fit", 7),
    Field("Why", "fit_reason", 50),
    Field("Key", "posting_key", 32),
]
_JOBS = """
    from jobs
    left join marks using (job_key)
    left join roles using (role)
    left join open_postings using (posting_key)
"""
_OPEN_JOBS = f"{_JOBS} where status = 'open'"
_NEWEST_FIRST = "order by opened_at desc, posting_key"
_SCOPE = Field("Jobs counted", "coalesce(label, scope)", 26)
_GROUP = [
    Field("Grouped by", "replace(dimension, '_', ' ')", 14),
    Field("Group", "coalesce(label, value)", 36),
]
_ROLE_LABELS = "left join roles on dimension in ('role', 'core_role') and value = role"
_ROLES_FIRST = "dimension != 'all', dimension != 'role', dimension"
_WATCH_FIRST = "scope != 'watched', roles.is_watched is not true, scope != 'all', scope"

SHEETS = [
    Sheet(
        "Watched jobs",
        "Open jobs that fit your watch, newest first, less those that you hid.",
        _JOB_FIELDS,
        f"{_OPEN_JOBS} and jobs.is_watched and mark is distinct from 'hidden' {_NEWEST_FIRST}",
    ),
    Sheet(
        "All open jobs",
        "Every open job, once however many places and sources list it.",
        _JOB_FIELDS,
        f"{_OPEN_JOBS} {_NEWEST_FIRST}",
    ),
    Sheet(
        "Closed jobs",
        "Jobs that have closed: watched ones first, then the latest. Their mean age is no time to close.",
        [
            *_JOB_FIELDS[:6],
            Field("Closed", "closed_at", 12, DAY),
            Field("Days open", "epoch(closed_at - opened_at) / 86400", 11, DAYS),
            Field("Watched", "nullif(jobs.is_watched, false)", 11),
            *(field for field in _JOB_FIELDS[6:] if field.sql != "chance_open_in_7_days"),
        ],
        f"{_JOBS} where status = 'closed' order by jobs.is_watched desc, closed_at desc, posting_key",
    ),
    Sheet(
        "Applications",
        "Each step of your applications, the latest application first.",
        [
            *_JOB_FIELDS[:2],
            Field("Stage", "stage"),
            Field("On", "happened_on", 12, DAY),
            Field("Note", "note", 50),
            Field("Posting", "status", 10),
            Field("Link", "url", 32, is_link=True),
            Field("Key", "posting_key", 32),
        ],
        """from applications inner join jobs using (job_key)
        order by max(happened_on) over (partition by job_key) desc, job_key, step_number""",
    ),
    Sheet(
        "Time to close",
        "The median days that postings stay open, allowing for those still open (Kaplan-Meier).",
        [
            *_GROUP,
            Field("Postings", "postings", 12, AMOUNT),
            Field("Closures", "closures", 12, AMOUNT),
            Field("Median days", "median_days", 12, DAYS),
            Field("95% interval from", "median_low", 15, DAYS),
            Field("95% interval to", "median_high", 15, DAYS),
            *(
                Field(heading.format(days), f"closed_in_{days}_days{end}", 15, SHARE)
                for days in (14, 30)
                for heading, end in [
                    ("Closed in {} days", ""),
                    ("In {} days, from", "_low"),
                    ("In {} days, to", "_high"),
                ]
            ),
            Field("Companies", "companies", 12, AMOUNT),
            Field("Why there is no median", "no_median_reason", 50),
        ],
        f"from time_to_close {_ROLE_LABELS} order by {_ROLES_FIRST}, postings desc, value",
    ),
    Sheet(
        "Curves",
        "The share of postings still open, for each day of age on which it changed. Overall, and by role.",
        [
            *_GROUP,
            Field("Days since posting", "days", 12, AMOUNT),
            Field("Still open", "survival", 12, SHARE),
            Field("95% interval from", "survival_low", 15, SHARE),
            Field("95% interval to", "survival_high", 15, SHARE),
            Field("Postings watched", "at_risk", 12, AMOUNT),
        ],
        f"""from (
            select *, ceil(age_days) as days from survival_curves
            where dimension in ('all', 'role', 'core_role')
            qualify age_days = max(age_days) over (partition by dimension, value, days)
        ) {_ROLE_LABELS} order by {_ROLES_FIRST}, value, days""",
    ),
    Sheet(
        "Roles compared",
        "How fast one role's postings close against another's, on core titles and within companies.",
        [
            Field("Role", "one.label", 22),
            Field("Against", "other.label", 22),
            Field("Times as fast", "rate_ratio", 12, RATIO),
            Field("95% interval from", "rate_ratio_low", 15, RATIO),
            Field("95% interval to", "rate_ratio_high", 15, RATIO),
            Field("Closures", "closures", 12, AMOUNT),
            Field("The other's closures", "other_closures", 14, AMOUNT),
            Field("Companies", "companies", 12, AMOUNT),
            Field("Corrected p-value", "adjusted_p_value", 14, "0.000"),
            Field("Finding", "finding", 100),
        ],
        """from role_comparisons inner join roles as one using (role)
        inner join roles as other on other_role = other.role
        order by one.is_watched desc, other.is_watched desc, one.role, other_role""",
    ),
    Sheet(
        "Pay",
        "Yearly base pay, over the last year's jobs and those still open. Percentiles need 5 jobs.",
        [
            _SCOPE,
            Field("Seniority", "seniority"),
            Field("Country", "country"),
            Field("Jobs with pay", "pay_percentiles.jobs", 12, AMOUNT),
            Field("Lower quartile ({currency})", "p25", 17, AMOUNT),
            Field("Median ({currency})", "median", 17, AMOUNT),
            Field("Upper quartile ({currency})", "p75", 17, AMOUNT),
        ],
        f"""from pay_percentiles left join roles on scope = role
        order by {_WATCH_FIRST}, country != 'all', pay_percentiles.jobs desc, country, seniority""",
    ),
    Sheet(
        "Skills",
        "How many jobs name each skill, over the last year's jobs and those still open.",
        [
            _SCOPE,
            Field("Skill", "skill", 24),
            Field("Kind", "replace(category, '_', ' ')", 20),
            Field("Jobs", "skill_demand.jobs", 10, AMOUNT),
            Field("Out of", "jobs_in_scope", 10, AMOUNT),
            Field("Share", "share", 10, SHARE),
            Field("Open jobs", "skill_demand.open_jobs", 12, AMOUNT),
            Field("Jobs with pay", "paid_jobs", 12, AMOUNT),
            Field("Median pay ({currency})", "median_pay", 15, AMOUNT),
        ],
        f"""from skill_demand left join skills using (skill) left join roles on scope = role
        order by {_WATCH_FIRST}, skill_demand.jobs desc, skill""",
    ),
    Sheet(
        "Companies",
        "Who is hiring.",
        [
            Field("Company", "company", 34),
            Field("Open watched jobs", "open_watched_jobs", 16, AMOUNT),
            Field("Watched jobs in 30 days", "watched_jobs_in_30_days", 16, AMOUNT),
            Field("Open jobs", "open_jobs", 12, AMOUNT),
            Field("Jobs ever seen", "jobs", 12, AMOUNT),
            Field("Median watched pay ({currency})", "median_watched_pay", 19, AMOUNT),
            Field("Favourite", "nullif(is_favourite, false)"),
        ],
        "from companies order by open_watched_jobs desc, open_jobs desc, company",
    ),
    Sheet(
        "Sources",
        "Where the postings came from, and the health of each board.",
        [
            Field("Source", "source_title", 16),
            Field("Board", "board", 26),
            Field("Last fetch", "last_fetch_at", 17, MOMENT),
            Field("Outcome", "last_outcome"),
            Field("Last trusted fetch", "last_trusted_at", 17, MOMENT),
            Field("Listed", "posting_count", 10, AMOUNT),
            Field("Open", "open_postings", 10, AMOUNT),
            Field("Detail", "last_detail", 60),
        ],
        "from boards order by source, board",
    ),
]
