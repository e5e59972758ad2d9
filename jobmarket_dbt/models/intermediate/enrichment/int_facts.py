from jobmarket.warehouse.enrichment import read_facts, rules_id


def model(dbt, session):
    dbt.config(materialized="incremental", incremental_strategy="delete+insert", unique_key="content_id")
    [(vocabulary, roles)] = dbt.ref("stg_raw__settings").select("vocabulary", "roles").fetchall()

    contents = dbt.ref("int_contents")
    if dbt.is_incremental:
        current = (rules_id(vocabulary), rules_id(vocabulary, roles))
        read = session.sql(f"select content_id from {dbt.this} where rules_id in {current}")
        contents = contents.join(read, "content_id", "anti")
    contents = contents.query("unread", "select distinct on (content_id) * from unread order by all")
    texts = dbt.ref("int_description_texts")
    return read_facts(session, texts.join(contents, "description_id", "right"), vocabulary, roles)
