from jobmarket.warehouse.reading import read_facts, rules_id


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="delete+insert", unique_key="content_id")
    [(vocabulary,)] = dbt.source("raw", "settings").select("vocabulary").fetchall()

    contents = dbt.ref("int_contents")
    if dbt.is_incremental:
        read = session.sql(f"select content_id from {dbt.this} where rules_id = '{rules_id(vocabulary)}'")
        contents = contents.join(read, "content_id", "anti")
    contents = contents.query("unread", "select distinct on (content_id) * from unread order by all")
    return read_facts(
        session, contents.join(dbt.ref("int_description_texts"), "description_id", "left"), vocabulary
    )
