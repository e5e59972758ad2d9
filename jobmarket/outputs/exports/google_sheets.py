"""What the workbook's sheets hold."""

from dataclasses import dataclass

AMOUNT = "#,##0"
DAYS = "0.0"
SHARE = "0%"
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
    Field("Key", "posting_key", 32),
]
_OPEN_JOBS = """
    from jobs
    left join marks using (job_key)
    left join roles using (role)
    left join open_postings using (posting_key)
    where status = 'open'
"""
_NEWEST_FIRST = "order by opened_at desc, posting_key"
_SCOPE = Field("Jobs counted", "coalesce(label, scope)", 26)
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
        "Time to close",
        "The median days that postings stay open, allowing for those still open (Kaplan-Meier).",
        [
            Field("Grouped by", "replace(dimension, '_', ' ')", 14),
            Field("Group", "coalesce(label, value)", 36),
            Field("Postings", "postings", 12, AMOUNT),
            Field("Closures", "closures", 12, AMOUNT),
            Field("Median days", "median_days", 12, DAYS),
            Field("95% interval from", "median_low", 15, DAYS),
            Field("95% interval to", "median_high", 15, DAYS),
            Field("Why there is no median", "no_median_reason", 50),
        ],
        """from time_to_close left join roles on dimension = 'role' and value = role
        order by dimension != 'all', dimension != 'role', dimension, postings desc, value""",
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
