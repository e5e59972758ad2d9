"""Importing a table of postings: a JobSpy export, or the user's own CSV file or workbook."""

from jobmarket.ingest.spreadsheets.reader import Options, Sheet, read_sheet
from jobmarket.ingest.spreadsheets.storing import store_postings

__all__ = ["Options", "Sheet", "read_sheet", "store_postings"]
