"""A dagster-celery worker, set up from a home's settings."""

import os
import socket

from dagster_celery.executor import CeleryExecutor
from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

from jobmarket.home import HOME_VARIABLE, Home
from jobmarket.runtime.cluster.executor import celery_options
from jobmarket.runtime.instance import export_storage
from jobmarket.settings.cluster import Cluster


def serve(home: Home, cluster: Cluster, processes: int) -> None:
    """Until it is stopped."""
    os.environ[HOME_VARIABLE] = str(home.root)
    export_storage(cluster)
    app = make_app(CeleryExecutor.for_cli(**celery_options(cluster)).app_args())  # type: ignore[no-untyped-call]
    create_task(app)  # type: ignore[no-untyped-call]
    name = f"jobmarket-{os.getpid()}@{socket.gethostname()}"
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--hostname={name}", f"--concurrency={processes}", *alone])
