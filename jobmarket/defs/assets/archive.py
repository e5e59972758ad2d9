"""An asset for each source in the settings: fetching it into the archive."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial

import dagster as dg
from filelock import FileLock

from jobmarket.defs.resources import HomeResource
from jobmarket.ingest.retries import due_retries
from jobmarket.ingest.rounds import Tally, fetch_round
from jobmarket.ingest.scouting.scout import Scouting
from jobmarket.observations import Outcome
from jobmarket.runtime.killed_runs import living
from jobmarket.runtime.lock import source_lock_file, source_turn
from jobmarket.sources import BOARD_SOURCES, SOURCES, SourceSettings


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

    # One step, to fetch the sources at the same time. It goes before any that takes the writer's lock.
    @dg.multi_asset(specs=specs, can_subset=True, op_tags={"dagster/priority": 1})
    def fetch(
        context: dg.AssetExecutionContext, config: FetchConfig, home: HomeResource
    ) -> Iterator[dg.MaterializeResult[None]]:
        selected = {
            name: settings
            for name, settings in home.settings().enabled_sources.items()
            if archive_key(name) in context.selected_asset_keys
        }
        is_first_run = not home.paths.published_database.exists()
        is_scouting = not config.only_failed and selected.keys() & BOARD_SOURCES.keys()
        scouting = Scouting.of(home.settings(), is_first_run=is_first_run) if is_scouting else None
        with living(home.paths, context.run.run_id):
            tallies = _fetch(context, home, selected, scouting, only_failed=config.only_failed)
        # A failed fetch is archived too. Its checks report it, and the other sources go on to be published.
        for name, tally in tallies.items():
            visited = scouting.counts.get(name, Counter()) if scouting else {}
            yield dg.MaterializeResult(
                asset_key=archive_key(name),
                metadata={
                    "boards": tally.outcomes.total(),
                    "boards_failed": tally.outcomes[Outcome.FAILED],
                    "boards_partial": tally.outcomes[Outcome.PARTIAL],
                    "records_listed": tally.listed,
                    "records_new": tally.new_records,
                    **{f"catalog_{what}": count for what, count in visited.items()},
                },
            )

    return fetch


def _fetch(
    context: dg.AssetExecutionContext,
    home: HomeResource,
    selected: Mapping[str, SourceSettings],
    scouting: Scouting | None,
    *,
    only_failed: bool,
) -> dict[str, Tally]:
    fetch_here = partial(
        fetch_round,
        home.archive(),
        batch=context.run.run_id,
        transport=home.transport(),
        scouting=scouting,
        turn=partial(source_turn, home.paths),
    )
    if only_failed:
        # Chosen again, since another run may have asked them since the sensor looked.
        due = due_retries(home.archive(), selected)
        return fetch_here(selected, only={name: due.get(name, []) for name in selected})
    if home.settings().cluster:
        from jobmarket.runtime.cluster.dispatch import fetch_on_workers

        with ExitStack() as turns:
            for name in selected:
                turns.enter_context(FileLock(source_lock_file(home.paths, name)))
            tallies = fetch_on_workers(home.paths, context.instance, selected, context.run.run_id)
        if scouting:
            scouted = {name: table for name, table in selected.items() if name in BOARD_SOURCES}
            for name, tally in fetch_here(scouted, only=dict.fromkeys(scouted, ())).items():
                tallies[name].add(tally)
        return tallies
    return fetch_here(selected)
