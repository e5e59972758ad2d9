"""A posting as Greenhouse, Lever and Ashby each send it."""

import html
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from msgspec.json import encode

from jobmarket.simulation.advert import Advert, write_advert
from jobmarket.simulation.companies import Place
from jobmarket.simulation.description import FACT_BYTES, as_list_items, as_paragraphs, describe
from jobmarket.simulation.plan import MarketPlan
from jobmarket.simulation.truth import Posting

Record = dict[str, Any]
ASHBY_WORKPLACES = {"remote": "Remote", "hybrid": "Hybrid", "onsite": "OnSite"}


class Stamps(NamedTuple):
    published: datetime  # the latest publication, which a reopening moves
    updated: datetime


def render_record(plan: MarketPlan, posting: Posting, day: int, restamped: float) -> bytes:
    advert = write_advert(posting, day, plan.description_bytes - FACT_BYTES)
    published = posting.last_opened(day)
    updated = max([published, restamped, *(edit.day for edit in posting.edits_by(day))])
    stamps = Stamps(plan.moment(published), plan.moment(updated))
    return encode(BOARD_FORMATS[posting.source].record(posting, advert, stamps))


def _url(posting: Posting) -> str:
    return f"https://{posting.board}.example/jobs/{posting.source_id}"


def _greenhouse(posting: Posting, advert: Advert, stamps: Stamps) -> Record:
    job = posting.job
    low, high = advert.pay_range
    pay = {
        "min_cents": low * 100,
        "max_cents": high * 100,
        "currency_type": advert.place.currency,
        "title": "Annual base salary",
        "blurb": "",
    }
    return {
        "absolute_url": f"https://{posting.board}.example/jobs?gh_jid={posting.source_id}",
        "internal_job_id": 4_000_000_000 + job.company.number * 10_000_000 + job.number,
        "location": {"name": advert.location},
        "metadata": None,
        "id": int(posting.source_id),
        "updated_at": stamps.updated.isoformat(),
        "requisition_id": f"R{job.number}",
        # Real titles often end in a stray space.
        "title": advert.title + " " * (job.number % 12 == 0),
        "company_name": job.company.name,
        "first_published": posting.posted_at.isoformat(),
        "language": "en",
        "content": html.escape(describe(advert).html(), quote=False),
        "departments": [{"name": job.role.department, "child_ids": [], "parent_id": None}],
        "offices": [{"name": advert.place.city, "location": advert.place.country, "child_ids": []}],
        "pay_input_ranges": [pay] if advert.has_pay_fields else [],
    }


def _lever(posting: Posting, advert: Advert, stamps: Stamps) -> Record:
    description = describe(advert)
    locations = [advert.location]
    if advert.second_place:
        locations.append(f"{advert.second_place.city}, {advert.second_place.country}")
    record: Record = {
        "additional": as_paragraphs(description.terms),
        "additionalPlain": "\n\n".join(description.terms),
        "categories": {
            "commitment": "Full-time",
            "department": posting.job.role.department,
            "location": advert.location,
            "team": advert.team,
            "allLocations": locations,
        },
        "createdAt": int(posting.posted_at.timestamp()) * 1000,
        "description": as_paragraphs(description.opening),
        "descriptionPlain": "\n\n".join(description.opening),
        "id": posting.source_id,
        "lists": [{"text": "What you bring", "content": as_list_items(description.requirements)}],
        "text": advert.title,
        "country": advert.place.country_code,
        "workplaceType": advert.work_mode,
        "hostedUrl": _url(posting),
        "applyUrl": f"{_url(posting)}/apply",
    }
    if advert.has_pay_fields:
        low, high = advert.pay_range
        currency = advert.place.currency
        record["salaryRange"] = {"interval": "per-year-salary", "currency": currency, "min": low, "max": high}
    return record


def _ashby_address(place: Place) -> Record:
    return {"postalAddress": {"addressCountry": place.country, "addressLocality": place.city}}


def _ashby(posting: Posting, advert: Advert, stamps: Stamps) -> Record:
    description = describe(advert)
    low, high = advert.pay_range
    pay = {
        "compensationType": "Salary",
        "interval": "1 YEAR",
        "currencyCode": advert.place.currency,
        "minValue": low,
        "maxValue": high,
    }
    other = advert.second_place
    return {
        "id": posting.source_id,
        "title": advert.title,
        "department": posting.job.role.department,
        "team": advert.team,
        "employmentType": "FullTime",
        "location": advert.location,
        "shouldDisplayCompensationOnJobPostings": advert.has_pay_fields,
        "secondaryLocations": [{"location": other.city, "address": _ashby_address(other)}] if other else [],
        "publishedAt": stamps.published.isoformat(timespec="milliseconds"),
        "isListed": True,
        # Ashby calls hybrid jobs remote too.
        "isRemote": advert.work_mode != "onsite",
        "workplaceType": ASHBY_WORKPLACES[advert.work_mode],
        "address": _ashby_address(advert.place),
        "jobUrl": _url(posting),
        "applyUrl": f"{_url(posting)}/application",
        "descriptionHtml": description.html(),
        "descriptionPlain": description.plain(),
        "compensation": {
            "compensationTierSummary": advert.pay_in_words if advert.has_pay_fields else None,
            "compensationTiers": [],
            "summaryComponents": [pay] if advert.has_pay_fields else [],
        },
    }


class BoardFormat(NamedTuple):
    path_pattern: str
    not_found: bytes
    record: Callable[[Posting, Advert, Stamps], Record]
    envelope: Callable[[list[bytes]], bytes]


BOARD_FORMATS = {
    "greenhouse": BoardFormat(
        r"/v1/boards/([\w.-]+)/jobs",
        b'{"status":404,"error":"Job not found"}',
        _greenhouse,
        lambda records: b'{"jobs":[%b],"meta":{"total":%d}}' % (b",".join(records), len(records)),
    ),
    "lever": BoardFormat(
        r"/v0/postings/([\w.-]+)",
        b'{"ok":false,"error":"Document not found"}',
        _lever,
        lambda records: b"[%b]" % b",".join(records),
    ),
    "ashby": BoardFormat(
        r"/posting-api/job-board/([\w.-]+)",
        b"Not Found",
        _ashby,
        lambda records: b'{"jobs":[%b],"apiVersion":"1"}' % b",".join(records),
    ),
}
