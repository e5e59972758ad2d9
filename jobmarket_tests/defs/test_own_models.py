"""The user's models in the home's `models/`."""

import dagster as dg

from jobmarket.outputs.exports import export_to
from jobmarket_tests.builds import jobmarket, published_rows
from jobmarket_tests.defs.conftest import failed_checks, made

FILES = {
    "titles.sql": "\ufeffselect title from {{ ref('jobs') }}",
    "more/counted.sql": "select count(*) as titles from {{ ref('titles') }}",
    "by_role.sql": "{{ time_to_close_by(['role', 'work_mode']) }}",
    "misspelt.sql": "select titel from {{ ref('jobs') }}",
    "after_misspelt.sql": "from {{ ref('misspelt') }}",
    "repeats.sql": "select 1 as id from {{ ref('jobs') }}",
    "repeats.yml": "models: [{name: repeats, columns: [{name: id, data_tests: [unique]}]}]",
    "unparsed.sql": "from {{ ref('jbos') }}",
    "Jobs.sql": "select 1",
    "my model.sql": "select 1",
}


def test_sound_models_are_published_and_a_broken_one_costs_only_itself(deployment, tmp_path):
    home = deployment.home
    (home.own_models / "more").mkdir(parents=True)
    for name, text in FILES.items():
        (home.own_models / name).write_text(text)
    result = deployment.run("daily")

    assert {"titles", "counted", "published/database", "published/report"} <= made(result).keys()
    parents = deployment.definitions.resolve_asset_graph().get(dg.AssetKey("titles")).parent_keys
    assert [key.path for key in parents] == [["jobs"]]
    failed = {name: check.metadata["faults"].data for name, check in failed_checks(result).items()}
    assert failed.keys() == {
        "misspelt_built",
        "after_misspelt_built",
        "repeats_built",
        "unparsed_built",
        "own_models_taken",
    }
    assert "titel" in failed["misspelt_built"]["misspelt"]
    assert "unique_repeats_id" in failed["repeats_built"]["repeats"]
    assert failed["own_models_taken"].keys() == {"Jobs.sql", "my model.sql"}
    assert "jbos" in failed["unparsed_built"]["unparsed"]

    tables = {name for (name,) in published_rows(home, "show tables")}
    assert tables & {name.split("/")[-1].split(".")[0] for name in FILES} == {"titles", "counted", "by_role"}
    assert published_rows(home, "select count(role), sum(closures) from by_role") == published_rows(
        home,
        "select count(distinct (role, work_mode)), sum(has_closed::int) "
        "from times_at_risk join postings using (posting_key)",
    )
    export_to(home, str(tmp_path / "counted.csv"), timezone="UTC", table="counted")
    assert (tmp_path / "counted.csv").read_text(encoding="utf-8-sig").split() == ["titles", "10"]

    shown = jobmarket("dbt", home, "show", "--select", "counted")
    assert shown.returncode == 0, shown.stdout
    assert " 10 |" in shown.stdout
    assert "unparsed.sql is left out" in shown.stderr
