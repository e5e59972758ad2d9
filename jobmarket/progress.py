"""Where long work says how far it is. The command line shows these lines; Dagster keeps them per run."""

import logging

progress = logging.getLogger("jobmarket.progress")
progress.setLevel(logging.INFO)
