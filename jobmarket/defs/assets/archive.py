"""An asset for each source in the settings: fetching it into the archive."""

from collections.abc import Iterator, Sequence

import dagster as dg

from jobmarket.defs.resources import HomeResource
from jobmarket.ingest.retries import due_retries
from jobmarket.ingest.rounds import fetch_round
from jobmarket.observations import Outcome
from jobmarket.sources import SOURCES


class FetchConfig(dg.Config):
    """A retry asks only the boards whose last fetch failed for a passing reason."""

    only_failed: bool = False


def archive_key(name: str) -> dg.AssetKey:
    return dg.AssetKey(["archive", name])


def build_archive_assets(names: Sequence[str]) -> dg.AssetsDefinition:
    specs = [
        dg.AssetSpec(
            archive_key(name),
            description=f"What {SOURCES[name].title} answered, appended to the archive.",
            group_name="sources",
            kinds={"python", "parquet"},
        )
        for name in names
    ]

    # One step, so that the sources are fetched at the same time.
    @dg.multi_asset(specs=specs, can_subset=True)
    def fetch(
        context: dg.AssetExecutionContext, config: FetchConfig, home: HomeResource
    ) -> Iterator[dg.MaterializeResult[None]]:
        selected = {
            name: settings
            for name, settings in home.settings().enabled_sources.items()
            if archive_key(name) in context.selected_asset_keys
        }
        if config.only_failed:
            # Chosen under the run's lock, since another run may have asked them since the sensor looked.
            due = due_retries(home.archive(), selected)
            only = {name: due.get(name, []) for name in selected}
            tallies = fetch_round(home.archive(), selected, context.run.run_id, home.transport(), only)
        elif home.settings().cluster:
            from jobmarket.runtime.cluster.dispatch import fetch_on_workers

            tallies = fetch_on_workers(home.paths, context.instance, selected, context.run.run_id)
        else:
            tallies = fetch_round(home.archive(), selected, context.run.run_id, home.transport())
        # A failed fetch is archived too. Its checks report it, and the other sources go on to be published.
        for name, tally in tallies.items():
            yield dg.MaterializeResult(
                asset_key=archive_key(name),
                metadata={
                    "boards": tally.outcomes.total(),
                    "boards_failed": tally.outcomes[Outcome.FAILED],
                    "boards_partial": tally.outcomes[Outcome.PARTIAL],
                    "records_listed": tally.listed,
                    "records_new": tally.new_records,
                },
            )

    return fetch
