"""A Workday site on a loopback server, with the real service's paging."""

import json
from collections import Counter

ADDRESS = "https://acme.wd5.myworkdayjobs.com/en-US/External"
BOARD = "acme.wd5.external"
API = "/wday/cxs/acme/External"


def row(number, title="Data Engineer"):
    return {
        "title": title,
        "externalPath": f"/job/Leeds/{title.replace(' ', '-')}_R{number}",
        "locationsText": "Leeds",
        "bulletFields": [f"R{number}"],
    }


def facet(name, rows):
    counts = Counter(each[name] for each in rows if name in each)
    return {"facetParameter": name, "values": [{"id": id_, "count": count} for id_, count in counts.items()]}


class FakeWorkday:
    def __init__(self, server, count):
        self.rows = [row(number) for number in range(count)]
        self.age = "Posted Today"
        # By offset: a function to call first, whose answer, if it has one, is sent instead.
        self.before_page = {}
        # By id.
        self.broken_details = {}
        self.asked_details = []
        server.routes |= {f"{API}/jobs": self.page, "*": self.detail}

    def page(self, request):
        search = json.loads(request.body)
        offset, limit = search["offset"], search["limit"]
        if limit > 20:
            return 400, {}, ""
        if instead := self.before_page.get(offset, lambda: None)():
            return instead
        start = offset if offset < 2000 else 0
        applied = search["appliedFacets"].items()
        found = [each for each in self.rows if all(each.get(name) in ids for name, ids in applied)]
        rows = [each | {"postedOn": self.age} for each in found[start : start + limit]]
        facets = [] if offset else [facet(name, found) for name in ("family", "type", "shift")]
        return {"total": 0 if offset else min(len(found), 2000), "jobPostings": rows, "facets": facets}

    def detail(self, request):
        source_id = request.path.rpartition("_")[2]
        self.asked_details.append(source_id)
        info = {
            "jobDescription": f"<p>About {source_id}.</p>",
            "startDate": "2026-02-01",
            "postedOn": self.age,
        }
        return self.broken_details.get(source_id, {"jobPostingInfo": info})
