"""Importing a table of postings: a JobSpy export, or the user's own CSV file or workbook."""

from jobmarket.ingest.spreadsheets.dates import DateOrder
from jobmarket.ingest.spreadsheets.reader import Options, Sheet, read_sheet
from jobmarket.ingest.spreadsheets.storing import settle_ids, store_postings
from jobmarket.ingest.spreadsheets.tracking import store_applications

__all__ = [
    "DateOrder",
    "Options",
    "Sheet",
    "read_sheet",
    "settle_ids",
    "store_applications",
    "store_postings",
]
