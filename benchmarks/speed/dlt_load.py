"""The peer: dlt's SCD2 merge into DuckDB, tuned. Run it with FOLDER URL..., where dlt is."""

import sys
import time
from collections.abc import Iterator
from typing import Any

import dlt
from dlt.common import json
from dlt.sources.helpers import requests


def postings() -> Iterator[list[dict[str, Any]]]:
    for url in sys.argv[2:]:
        answer = json.loadb(requests.get(url).content)
        jobs = answer["jobs"] if isinstance(answer, dict) else answer
        yield [job | {"id": str(job["id"])} for job in jobs]


folder = sys.argv[1]
pipeline = dlt.pipeline(
    "peer", pipelines_dir=folder, destination=dlt.destinations.duckdb(f"{folder}/peer.duckdb")
)
merge = {"disposition": "merge", "strategy": "scd2"}
began = time.monotonic()
pipeline.run(
    dlt.resource(postings, write_disposition=merge, max_table_nesting=0), loader_file_format="parquet"
)
print(time.monotonic() - began)
