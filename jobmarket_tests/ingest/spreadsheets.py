"""Small files for the tests of importing."""

import openpyxl

from jobmarket.ingest.spreadsheets import Options, read_sheet

CLEAN = (
    "title,company,url,date,location,salary\n"
    'Data Engineer,Müller GmbH,https://example.com/1,2026-03-04,"Köln, Germany",85000.5\n'
    "ETL Developer,Société Générale,https://example.com/2,2026-03-21,Paris,62000\n"
)
JOBSPY = (
    "id,site,job_url,title,company,location,date_posted,job_type,interval,min_amount,max_amount,currency,"
    "is_remote,description\n"
    'li-1,linkedin,https://www.linkedin.com/jobs/view/1,Data Engineer,Acme,"Austin, TX, US",{day},fulltime,'
    'yearly,120000.0,150000.0,USD,True,"**About**\n\n* 3\\+ years of Python\n* a <b and c"\n'
    "in-2,indeed,https://www.indeed.com/viewjob?jk=2,ETL Developer,Bolt,,{day},,,,,,False,\n"
)


def read(folder, content, **options):
    path = folder / "jobs.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_sheet(path, Options(**options))


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def read_workbook(folder, book, **options):
    book.save(folder / "jobs.xlsx")
    return read_sheet(folder / "jobs.xlsx", Options(**options))
