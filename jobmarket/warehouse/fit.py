"""The profile as the macros of `sql/fit.sql` read it. Light to import, since a search needs it."""

from duckdb import DuckDBPyConnection

from jobmarket.profile import Profile
from jobmarket.profile.kinship import EVERYDAY, FAMILIES, stand_ins


def write_profile(connection: DuckDBPyConnection, table: str, profile: Profile | None) -> None:
    """One row, or none. Only the vocabulary's names, years and a level: nothing of the CV's own text."""
    skills = profile.skills if profile else []
    near = stand_ins(skills)
    connection.execute(
        f"""
        create or replace table {table} as
        select
            ?::varchar[] as skills, map(?::varchar[], ?::varchar[][]) as stand_ins,
            map(?::varchar[], ?::varchar[]) as families,
            ?::varchar[] as everyday_skills, ?::double as years, ?::varchar as level
        where ?
        """,
        [
            *(skills, list(near), list(near.values()), list(FAMILIES), list(FAMILIES.values()), EVERYDAY),
            *(profile and profile.years, profile and profile.level, profile is not None),
        ],
    )
