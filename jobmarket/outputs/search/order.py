"""The order `best`, which a search, the report and the digest share."""

FAVOURITE_POINTS = 10
# What a job posted today has over a very old one. It halves in two weeks.
FRESH_POINTS, HALF_LIFE_DAYS = 10, 14


def best_first(job: str = "jobs") -> str:
    """For `order by`, of a table like `jobs`. Without a profile it is favourites, then the newest."""
    age_days = f"greatest(0, epoch((select as_of from about) - {job}.opened_at) / 86400)"
    freshness = f"{FRESH_POINTS} * pow(0.5, {age_days} / {HALF_LIFE_DAYS})"
    return (
        f"{job}.fit + {freshness} + if({job}.is_favourite, {FAVOURITE_POINTS}, 0) desc nulls last, "
        f"{job}.is_favourite desc, {job}.opened_at desc, {job}.job_key"
    )
