"""The short keys that a list prints, and the posting that a typed key means."""

from duckdb import DuckDBPyConnection

from jobmarket.errors import UsageError
from jobmarket.outputs.words import first_few, one_line
from jobmarket.sql import column, query

KEY_LENGTH = 8
# Tells a posting from the others of its job, and stays the same as they come and go.
POSTING_SUFFIX = "left(md5(posting_key), 4)"


def find_posting_key(published: DuckDBPyConnection, key: str) -> str:
    """From a posting's key, or the start of only one job's key, with or without a posting's suffix."""
    key = one_line(key)
    if column(published, "select 1 from postings where posting_key = ?", key):
        return key
    start, _, suffix = key.lower().partition("-")
    jobs = query(
        published,
        f"""
        select job_key, arg_max(posting_key, (status = job_status, rules.merit(posting))) as posting_key
        from postings as posting inner join (select job_key, status as job_status from jobs) using (job_key)
        where is_job and starts_with(job_key, ?) and starts_with({POSTING_SUFFIX}, ?)
        group by job_key order by job_key
        """,
        start,
        suffix,
    )
    if not (start and jobs):
        raise UsageError(f'No job or posting has the key "{key}". `jobmarket jobs` lists the keys.')
    if len(jobs) > 1:
        keys = first_few([job["job_key"] for job in jobs])
        raise UsageError(f'"{key}" starts several keys: {keys}. Type more of it.')
    return str(jobs[0]["posting_key"])
