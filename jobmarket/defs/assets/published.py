"""The published copy, and the user's own models that go into it."""

from collections.abc import Collection, Iterator
from typing import Any

import dagster as dg
from dagster_dbt import build_dbt_asset_specs

from jobmarket.defs.assets.models import BUILD, TRANSLATOR, build_missing_parents, running_dbt
from jobmarket.defs.assets.raw import Results
from jobmarket.defs.metadata import check_result, measure, table_metadata
from jobmarket.defs.resources import Warehouse
from jobmarket.errors import Fault, JobmarketError
from jobmarket.outputs.words import first_few, one_line
from jobmarket.progress import progress
from jobmarket.runtime.faults import failed_checks
from jobmarket.runtime.unofficial import Dbt
from jobmarket.warehouse.dbt_project import Node, Project
from jobmarket.warehouse.publishing import publish

PUBLISHED = dg.AssetKey(["published", "database"])
OWN_MODELS_TAKEN = dg.AssetCheckKey(PUBLISHED, "own_models_taken")


def build_published_assets(project: Project, blocking: Collection[dg.AssetCheckKey]) -> dg.AssetsDefinition:
    marts = project.models("marts")
    own = {TRANSLATOR.get_asset_key(model): model for model in project.models("own")}
    own_specs: list[dg.AssetSpec] = []
    if own:
        own_specs += build_dbt_asset_specs(
            manifest=project.manifest, select="tag:own", dagster_dbt_translator=TRANSLATOR
        )
    # One that stops parsing stays in the graph, or a web UI that still shows it could launch nothing.
    unparsed = {dg.AssetKey(name): reason for name, reason in project.unparsed_models.items()}
    own_specs += [
        dg.AssetSpec(key, description=why, group_name="own", skippable=True) for key, why in unparsed.items()
    ]
    built = {spec.key: dg.AssetCheckKey(spec.key, f"{spec.key.path[-1]}_built") for spec in own_specs}

    # One step, because Dagster would skip a step that depends on a model which failed.
    @dg.multi_asset(
        name="publish",
        specs=[
            *own_specs,
            dg.AssetSpec(
                PUBLISHED,
                deps=[*(mart["name"] for mart in marts), *own],
                description="The marts and your own models, in a file that is swapped in whole. Query it.",
                group_name="outputs",
                kinds={"duckdb"},
            ),
        ],
        check_specs=[
            dg.AssetCheckSpec(
                OWN_MODELS_TAKEN.name,
                asset=PUBLISHED,
                description="Each file in the home's `models/` is usable, and its table can be copied.",
            ),
            *(
                dg.AssetCheckSpec(check.name, asset=key, description="It builds, and passes its dbt tests.")
                for key, check in built.items()
            ),
        ],
        can_subset=True,
    )
    def publish_(context: dg.AssetExecutionContext, dbt: Dbt, warehouse: Warehouse) -> Results:
        keys, checks = context.selected_asset_keys, context.selected_asset_check_keys
        build_missing_parents(context, project, dbt, warehouse)
        wanted = {key: model for key, model in own.items() if key in keys or built[key] in checks}
        errors = dict(_build_own(project, dbt, list(wanted.values())))
        left_out, target = {}, project.home.published_database
        with warehouse.connect() as connection:
            for key, model in wanted.items():
                if error := errors.get(model["unique_id"]):
                    # Or its old rows would be published as today's.
                    kind = "view" if model["config"]["materialized"] == "view" else "table"
                    connection.execute(f"drop {kind} if exists {model['relation_name']}")
                elif key in keys:
                    measured = table_metadata(measure(connection, model["relation_name"]), model["columns"])
                    yield dg.MaterializeResult(asset_key=key, metadata=measured)
                if built[key] in checks:
                    yield check_result(built[key], [Fault(model["name"], error)] if error else [])
            if PUBLISHED in keys:
                if failed := failed_checks(project.home, context.instance, context.run.run_id, blocking):
                    raise JobmarketError(f"Not published, since these checks fail: {first_few(failed)}")
                progress.info("Publishing")
                sound = [model for model in own.values() if model["unique_id"] not in errors]
                left_out = publish(connection, marts, sound, target)
                size = round(target.stat().st_size / 1e6, 1)
                metadata: dict[str, Any] = {"path": dg.MetadataValue.path(target), "megabytes": size}
                yield dg.MaterializeResult(asset_key=PUBLISHED, metadata=metadata)
        for key, reason in unparsed.items():
            if built[key] in checks:
                yield check_result(built[key], [Fault(key.path[-1], reason)])
        if OWN_MODELS_TAKEN in checks:
            yield check_result(
                OWN_MODELS_TAKEN, [Fault(*each) for each in (project.other_refusals | left_out).items()]
            )

    return publish_


def _build_own(project: Project, dbt: Dbt, models: list[Node]) -> Iterator[tuple[str, str]]:
    """Each model that failed, or failed a test, with the reason."""
    if not models:
        return
    results = project.folder / "target" / "run_results.json"
    results.unlink(missing_ok=True)
    with running_dbt(project):
        names = " ".join(model["name"] for model in models)
        build = dbt.cli([*BUILD, "--select", names], target_path=results.parent, raise_on_error=False).wait()
    if not results.exists():
        yield from ((model["unique_id"], str(build.get_error())) for model in models)
        return
    # Backwards, so that a model's first error is the one that is kept.
    for result in reversed(build.get_artifact("run_results.json")["results"]):
        if result["status"] in ("error", "fail", "skipped"):
            node = project.manifest["nodes"].get(result["unique_id"], {})
            reason = one_line(result["message"] or "a model or test before it failed")
            if node.get("resource_type") == "test":
                tested = [node["attached_node"]] if node.get("attached_node") else node["depends_on"]["nodes"]
                yield from ((model, f"{node['name']}: {reason}") for model in tested)
            else:
                yield result["unique_id"], reason
