from jobmarket.warehouse.enrichment import match_jobs


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="delete+insert", unique_key="posting_key")

    members = dbt.ref("int_job_blocks")
    if dbt.is_incremental:
        unmatched = members.join(session.sql(f"from {dbt.this}"), "posting_key, block_state", "anti")
        members = members.join(unmatched.select("block_state"), "block_state", "semi")
    texts = dbt.ref("int_facts").select("content_id", "sentence_hashes")
    return match_jobs(session, members.join(texts, "content_id"))
