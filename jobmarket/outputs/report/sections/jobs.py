"""The table of jobs. The browser fills it, a page at a time."""

from jobmarket.outputs.report.blocks import Section
from jobmarket.outputs.report.formats import count
from jobmarket.outputs.report.job_list import JobList


def section(job_list: JobList) -> Section:
    lead = "Each job is listed once, whatever its copies. Open one for its facts and timeline."
    if job_list.left_out:
        lead += (
            f" To stay small, this page holds {count(len(job_list.jobs), 'job')} (marked, watched and "
            f"related first, then the newest others) and leaves out {job_list.left_out:,}. "
            "The charts count them all, and “jobmarket jobs” searches them all."
        )
    if job_list.hidden:
        lead += f" Not shown: {count(job_list.hidden, 'job')} that you hid."
    return Section("jobs", "Jobs", "Jobs", lead, template="jobs.html", values={"any": bool(job_list.jobs)})
