"""What to learn next."""

from typing import Any

from duckdb import DuckDBPyConnection

from jobmarket.sql import query


def learn_next(published: DuckDBPyConnection, most: int = 5) -> list[dict[str, Any]]:
    """The skills that would each bring the most open watched jobs within reach. Needs `add_marks`."""
    return query(
        published,
        """
        select skill, count(*) as jobs, count(annual_pay) as paid_jobs, median(annual_pay) as median_pay
        from (
            select unnest(skills_to_reach) as skill, annual_pay from jobs left join marks using (job_key)
            where is_watched and status = 'open' and mark is distinct from 'hidden'
        )
        group by skill order by count(*) desc, median_pay desc nulls last, skill limit ?
        """,
        most,
    )
