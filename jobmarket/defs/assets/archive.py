"""An asset for each source in the settings, with its checks."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import dagster as dg

from jobmarket.defs.resources import HomeResource, Warehouse
from jobmarket.ingest.rounds import fetch_round
from jobmarket.observations import Outcome
from jobmarket.sources import SOURCES
from jobmarket.warehouse.health import Fault, checks_for, gather_evidence


def source_key(name: str) -> dg.AssetKey:
    return dg.AssetKey(["archive", name])


def build_source_assets(names: Sequence[str]) -> dg.AssetsDefinition:
    specs = [
        dg.AssetSpec(
            source_key(name),
            description=f"What {SOURCES[name].title} answered, appended to the archive.",
            group_name="sources",
            kinds={"python", "parquet"},
        )
        for name in names
    ]

    # One step, so that the sources are fetched at the same time.
    @dg.multi_asset(specs=specs, can_subset=True)
    def fetch(context: dg.AssetExecutionContext, home: HomeResource) -> Iterator[dg.MaterializeResult[None]]:
        selected = {
            name: settings
            for name, settings in home.settings().enabled_sources.items()
            if source_key(name) in context.selected_asset_keys
        }
        if home.settings().cluster:
            from jobmarket.runtime.cluster.dispatch import fetch_on_workers

            tallies = fetch_on_workers(home.paths, context.instance, selected, context.run.run_id)
        else:
            tallies = fetch_round(home.archive(), selected, context.run.run_id, home.transport())
        # A failed fetch is archived too. Its checks report it, and the other sources go on to be published.
        for name, tally in tallies.items():
            yield dg.MaterializeResult(
                asset_key=source_key(name),
                metadata={
                    "boards": tally.outcomes.total(),
                    "boards_failed": tally.outcomes[Outcome.FAILED],
                    "boards_partial": tally.outcomes[Outcome.PARTIAL],
                    "records_listed": tally.listed,
                    "records_new": tally.new_records,
                },
            )

    return fetch


def build_source_checks(names: Sequence[str]) -> dg.AssetChecksDefinition:
    specs = [
        dg.AssetCheckSpec(
            check.name,
            asset=source_key(name),
            description=check.find_faults.__doc__,
            # Whether an answer is trusted is known only once it has been set against the ones before.
            additional_deps=["boards", "hn_stories"],
        )
        for name in names
        for check in checks_for(name)
    ]

    @dg.multi_asset_check(specs=specs, can_subset=True)
    def source_health(
        context: dg.AssetCheckExecutionContext, warehouse: Warehouse
    ) -> Iterator[dg.AssetCheckResult]:
        with warehouse.connect() as connection:
            for name in names:
                evidence = gather_evidence(connection, name, datetime.now(UTC).replace(tzinfo=None))
                for check in checks_for(name):
                    key = dg.AssetCheckKey(source_key(name), check.name)
                    if key in context.selected_asset_check_keys:
                        yield check_result(key, list(check.find_faults(evidence)))

    return source_health


def check_result(key: dg.AssetCheckKey, faults: Sequence[Fault]) -> dg.AssetCheckResult:
    only_warns = bool(faults) and all(fault.only_warns for fault in faults)
    return dg.AssetCheckResult(
        asset_key=key.asset_key,
        check_name=key.name,
        passed=not faults,
        severity=dg.AssetCheckSeverity.WARN if only_warns else dg.AssetCheckSeverity.ERROR,
        metadata={"faults": dg.MetadataValue.json({fault.subject: fault.message for fault in faults})},
    )
