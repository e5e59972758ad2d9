"""Each source's checks. They judge its newest fetch, and need nothing below its raw tables."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import dagster as dg

from jobmarket.defs.assets.archive import archive_key
from jobmarket.defs.assets.raw import marks_metadata, raw_key
from jobmarket.defs.metadata import check_result
from jobmarket.defs.resources import HomeResource, Warehouse
from jobmarket.warehouse.health import checks_for, gather_evidence
from jobmarket.warehouse.loading import SourceLoader


def build_source_checks(names: Sequence[str]) -> dg.AssetChecksDefinition:
    specs = [
        dg.AssetCheckSpec(
            check.name,
            asset=archive_key(name),
            description=check.find_faults.__doc__,
            additional_deps=[raw_key(name)],
        )
        for name in names
        for check in checks_for(name)
    ]

    @dg.multi_asset_check(specs=specs, can_subset=True)
    def source_health(
        context: dg.AssetCheckExecutionContext, home: HomeResource, warehouse: Warehouse
    ) -> Iterator[dg.AssetCheckResult]:
        archive, settings, selected = home.archive(), home.settings(), context.selected_asset_check_keys
        with warehouse.connect() as connection:
            for name in [
                name for name in names if any(key.asset_key == archive_key(name) for key in selected)
            ]:
                # An answer is judged against those before it. A run of the fetch alone has not loaded it yet.
                with SourceLoader(connection, name, keep=False) as loader:
                    loader.load(archive, settings)
                    asked = settings.catalog_boards(name) if loader.visits else ()
                    visits = [visit for board, visit in loader.visits.items() if board in asked]
                    evidence = gather_evidence(loader.raw, datetime.now(UTC).replace(tzinfo=None), visits)
                    for check in checks_for(name):
                        if (key := dg.AssetCheckKey(archive_key(name), check.name)) in selected:
                            shown = marks_metadata(loader) if key.name.endswith("mark") else {}
                            yield check_result(key, list(check.find_faults(evidence)), **shown)

    return source_health
