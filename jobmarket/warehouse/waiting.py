"""Whether a poll has brought something for the watch, found without a dbt build."""

import duckdb
import pyarrow as pa

from jobmarket.extraction.facts import Content
from jobmarket.settings import Settings
from jobmarket.sql import scalar
from jobmarket.warehouse.enrichment import read_batch
from jobmarket.warehouse.references import write_settings_row

# As `int_records` and `int_descriptions` will have them.
CLEANED = {field: f"clean_line({field})" for field in Content._fields if field != "source"} | {
    "company": "coalesce(clean_line(staged.company), boards.company)",
    "stated_pay": "stated_pay",
    "description": "plain_text(description_html)",
    "is_comment": "boards.kind = 'thread'",
}


def has_watched_waiting(connection: duckdb.DuckDBPyConnection, source: str, settings: Settings) -> bool:
    """Whether a posting that is new since the last build is watched. Before the first build, any may be."""
    staging = f"staging.stg_{source}__postings"
    try:
        last_built = scalar(connection, "select coalesce(max(load_id), 0) from intermediate.int_records")
        connection.table(staging)
    except duckdb.CatalogException:
        return True
    blanks = ", ".join(f"null::varchar as {field}" for field in [*Content._fields, "description_html"])
    contents = connection.sql(
        f"""
        with staged as (
            select {blanks} where false union all by name from {staging} where load_id > {last_built}
        ),

        arrivals as (
            select arg_min(board, observed_at) as board, arg_min(record_hash, observed_at) as record_hash
            from raw_{source}.listing_changes group by source_id
        )

        select '' as content_id, '{source}' as source,
            {", ".join(f"{sql} as {field}" for field, sql in CLEANED.items())}
        from staged inner join arrivals using (record_hash) inner join raw_{source}.boards using (board)
        """,
    ).to_arrow_table()
    # The watch may have been edited since the last build.
    connection.execute("create or replace temporary table watch as from raw.settings limit 0")
    write_settings_row(connection, "watch", settings)
    return any(_has_watched(connection, batch) for batch in contents.to_batches(200))


def _has_watched(connection: duckdb.DuckDBPyConnection, contents: pa.RecordBatch) -> bool:
    [(vocabulary, roles)] = connection.sql("select vocabulary, roles from watch").fetchall()
    facts = read_batch(contents, vocabulary, roles).append_column(
        "other_locations", contents["other_locations"]
    )
    connection.register("facts", facts)
    judging = """
        with postings as (
            select
                facts.*, company_key(company) as company_key,
                -- Pay that needs converting is left unknown, so it can start a build but never hide a job.
                if(pay.currency = watch.currency and pay.period = 'year', pay.maximum, null) as annual_max
            from facts, watch
        )

        select count(*) > 0 from postings, watch
        where rules.has_watched_role(postings, watch) and rules.fits_watch(postings, watch)
        """
    return bool(scalar(connection, judging))
