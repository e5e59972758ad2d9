"""What is made from the published copy: the report, the exports and the digest."""

from collections.abc import Iterator

import dagster as dg

from jobmarket.archive.journal import read_marks
from jobmarket.defs.assets.archive import check_result
from jobmarket.defs.assets.raw import PUBLISHED
from jobmarket.defs.resources import HomeResource
from jobmarket.defs.sensors import build_job
from jobmarket.errors import JobmarketError
from jobmarket.outputs.digest.sending import send_digest
from jobmarket.outputs.exports import describe_target, export_to
from jobmarket.outputs.report import write_report
from jobmarket.progress import progress
from jobmarket.warehouse.health import Fault

Results = Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]

REPORT = dg.AssetKey(["published", "report"])
EXPORTS_WRITTEN = dg.AssetCheckSpec(
    "exports_written",
    asset=["published", "exports"],
    description="Each target in the settings was refreshed.",
)
DIGEST_DELIVERED = dg.AssetCheckSpec(
    "digest_delivered",
    asset=["published", "digest"],
    description="Each address took its digest, if one was due.",
)


@dg.asset(key=REPORT, deps=[PUBLISHED], group_name="outputs", kinds={"html"})
def report(home: HomeResource) -> dg.MaterializeResult[None]:
    """One self-contained page: what is new, what it pays, and how long it stays open."""
    progress.info("Writing the report")
    path = home.paths.report
    write_report(
        home.paths.published_database,
        path,
        timezone=home.settings().timezone,
        marks=read_marks(home.archive()),
    )
    return dg.MaterializeResult(
        metadata={"path": dg.MetadataValue.path(path), "megabytes": round(path.stat().st_size / 1e6, 1)}
    )


@dg.asset(
    key=EXPORTS_WRITTEN.asset_key,
    deps=[PUBLISHED, REPORT],
    group_name="outputs",
    check_specs=[EXPORTS_WRITTEN],
)
def exports(home: HomeResource) -> Results:
    """The files and databases named in `exports.targets`."""
    settings, written, faults = home.settings(), [], []
    for secret in settings.exports.targets:
        target = secret.get_secret_value()
        progress.info("Exporting to %s", describe_target(target))
        try:
            written.append(export_to(home.paths, target, timezone=settings.timezone))
        except (JobmarketError, OSError) as error:
            faults.append(Fault(describe_target(target), str(error)))
    yield dg.MaterializeResult(metadata={"written": dg.MetadataValue.json(written)})
    yield check_result(EXPORTS_WRITTEN.key, faults)


@dg.asset(
    key=DIGEST_DELIVERED.asset_key, deps=[PUBLISHED], group_name="outputs", check_specs=[DIGEST_DELIVERED]
)
def digest(context: dg.AssetExecutionContext, home: HomeResource) -> Results:
    """One message with the new watched jobs, and the saved ones that closed or changed their pay."""
    result = send_digest(
        home.paths.published_database,
        home.archive(),
        home.settings().digest_urls,
        is_fetching_run=context.job_name != build_job.name,
    )
    yield dg.MaterializeResult(metadata={"summary": result.summary})
    faults = [Fault("delivery", result.summary, only_warns=True)] if result.has_failed else []
    yield check_result(DIGEST_DELIVERED.key, faults)
