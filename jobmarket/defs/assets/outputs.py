"""What is made from the published copy: the report, the exports and the digest."""

import dagster as dg

from jobmarket.defs.assets.published import PUBLISHED
from jobmarket.defs.assets.raw import Results
from jobmarket.defs.metadata import check_result
from jobmarket.defs.resources import HomeResource
from jobmarket.errors import Fault, JobmarketError
from jobmarket.outputs.digest.sending import send_digest
from jobmarket.outputs.exports import describe_target, export_to
from jobmarket.outputs.report import write_report
from jobmarket.progress import progress

HEAVY_REPORT_MEGABYTES = 20
REPORT_LIGHT = dg.AssetCheckSpec(
    "report_light",
    asset=["published", "report"],
    description=f"The page is under {HEAVY_REPORT_MEGABYTES} MB, so that it opens quickly. Only warns.",
)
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


class DigestConfig(dg.Config):
    """An import or a rebuild only notes what it has published."""

    send: bool = True


@dg.asset(
    key=REPORT_LIGHT.asset_key,
    deps=[PUBLISHED],
    group_name="outputs",
    kinds={"html"},
    check_specs=[REPORT_LIGHT],
)
def report(home: HomeResource) -> Results:
    """One self-contained page: what is new, what it pays, and how long it stays open."""
    progress.info("Writing the report")
    path = home.paths.report
    write_report(
        home.paths.published_database,
        path,
        timezone=home.settings().timezone,
        archive=home.archive(),
    )
    size = round(path.stat().st_size / 1e6, 1)
    yield dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(path), "megabytes": size})
    too_heavy = Fault(path.name, f"it is {size:.0f} MB. A narrower watch makes it lighter", only_warns=True)
    yield check_result(REPORT_LIGHT.key, [too_heavy] if size >= HEAVY_REPORT_MEGABYTES else [])


@dg.asset(
    key=EXPORTS_WRITTEN.asset_key,
    deps=[PUBLISHED, REPORT_LIGHT.asset_key],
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
def digest(config: DigestConfig, home: HomeResource) -> Results:
    """One message with the new watched jobs, and the saved ones that closed or changed their pay."""
    result = send_digest(
        home.paths.published_database,
        home.archive(),
        home.settings().digest_urls,
        is_fetching_run=config.send,
    )
    yield dg.MaterializeResult(metadata={"summary": result.summary})
    faults = [Fault("delivery", result.summary, only_warns=True)] if result.has_failed else []
    yield check_result(DIGEST_DELIVERED.key, faults)
