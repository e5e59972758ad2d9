"""python -m benchmarks.fit CORPUS HOME"""

import csv
import math
import re
import runpy
import subprocess
from collections import Counter
from pathlib import Path

import typer

from jobmarket.files import write_whole
from jobmarket.home import Home
from jobmarket.outputs.published import apply_profile, apply_watch, open_published
from jobmarket.outputs.search.order import best_first
from jobmarket.profile import read_profile
from jobmarket.settings import Settings
from jobmarket.sql import query
from jobmarket.warehouse.dbt_project import SCRIPTS

FOLDER = Path(__file__).parent
TOP = 10
K1, B = 1.2, 0.75
LABELLED = f"""
    select postings.posting_key, jobs.opened_at, jobs.fit, concat_ws(' ', postings.title, description) as text
    from postings inner join jobs using (job_key) where postings.posting_key in ? order by {best_first()}
"""


def fetch_recorded_day(corpus: Path, home: Home) -> None:
    """From the corpus's own server, on loopback."""
    with runpy.run_path(str(corpus.parent / "standin.py"))["Standin"]() as server:
        tables = {"remoteok": 'tags = ["data"]', "hackernews": f'search_url = "{server.url}"'}
        for source in ("ashby", "greenhouse", "lever"):
            boards = sorted(path.name.partition(".")[0] for path in (corpus / "day" / source).iterdir())
            tables[source] = f"boards = {boards}"
        text = "".join(
            f'[sources.{name}]\nbase_url = "{server.url}"\n{keys}\n' for name, keys in tables.items()
        )
        write_whole(home.settings_file, text.encode())
        subprocess.run([SCRIPTS / "jobmarket", "run", "--home", home.root], check=True)


def bm25(cv: str, texts: list[str]) -> list[float]:
    """With Lucene's defaults, and each of the CV's words once."""
    wanted, *documents = (Counter(re.findall(r"\w+", text.lower())) for text in (cv, *texts))
    mean_length = sum(document.total() for document in documents) / len(documents)
    having = Counter(word for document in documents for word in document)
    rarity = {word: math.log(1 + (len(texts) - having[word] + 0.5) / (having[word] + 0.5)) for word in wanted}
    return [
        sum(
            rarity[word]
            * document[word]
            / (document[word] + K1 * (1 - B + B * document.total() / mean_length))
            for word in wanted
        )
        for document in documents
    ]


def good_in_top(home: Home, cv: Path, labels: dict[str, bool]) -> list[int]:
    settings = Settings.model_validate({"profile": {"cv": cv.name}})
    with open_published(home.published_database) as published:
        apply_watch(published, settings.watch)
        apply_profile(published, read_profile(settings, cv.parent))
        best = query(published, LABELLED, list(labels))
    if len(best) < len(labels):
        raise typer.BadParameter(f"The home has {len(best)} of the {len(labels)} labelled postings.")
    jobs = sorted(best, key=lambda job: job["posting_key"])
    for job, score in zip(jobs, bm25(cv.read_text("utf-8"), [job["text"] for job in jobs]), strict=True):
        job["bm25"] = score
    others = [sorted(jobs, key=lambda job: job[by], reverse=True) for by in ("opened_at", "bm25")]
    return [sum(labels[job["posting_key"]] for job in order[:TOP]) for order in (best, *others)]


def main(corpus: Path, home: Path) -> None:
    """Fail unless `best` has twice the good fits of newest-first, and no fewer than BM25, in all."""
    if not home.exists():
        fetch_recorded_day(corpus.resolve(), Home(home))
    rows = list(csv.DictReader((FOLDER / "labels.csv").read_text("utf-8").splitlines()))
    table = {}
    for cv in sorted(FOLDER.glob("profiles/*.md")):
        labels = {row["posting_key"]: row[cv.stem] == "1" for row in rows}
        table[cv.stem] = [sum(labels.values()), *good_in_top(Home(home), cv, labels)]
    table["all"] = _, best, newest, by_words = [sum(counts) for counts in zip(*table.values(), strict=True)]
    print(f"| Profile | Good fits of {len(rows)} | `best` | Newest first | BM25 |\n|---|---|---|---|---|")
    for name, counts in table.items():
        print(f"| {name} | {' | '.join(map(str, counts))} |")
    raise typer.Exit(0 if best >= max(2 * newest, by_words) else 1)


typer.run(main)
