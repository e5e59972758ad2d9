from jobmarket.warehouse.enrichment import read_headlines, rules_id


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="delete+insert", unique_key="title")
    [(vocabulary,)] = dbt.ref("stg_raw__settings").select("vocabulary").fetchall()

    titles = dbt.ref("int_stories").filter("title is not null").select("title").distinct()
    if dbt.is_incremental:
        read = session.sql(f"select title from {dbt.this} where rules_id = '{rules_id(vocabulary)}'")
        titles = titles.join(read, "title", "anti")
    return read_headlines(session, titles, vocabulary)
