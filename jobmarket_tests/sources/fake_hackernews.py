"""Firebase and Algolia in memory, with their caps of 500 and 1,000."""

import re

import httpx

from jobmarket_tests.sources.rounds import Rounds


class FakeHackerNews:
    def __init__(self):
        self.items = {}
        # Ids that Algolia does not show, ids that Firebase gives as null, and parts of failing addresses.
        self.unindexed, self.null, self.failing = set(), set(), set()
        self.requests = []

    def rounds(self, **settings):
        return Rounds("hackernews", "http://hn.test", httpx.MockTransport(self._answer), **settings)

    def add(self, kind, **fields):
        item_id = len(self.items) + 1
        words = (
            {"text": f"Text {item_id}"} if kind == "comment" else {"title": f"Title {item_id}", "score": 1}
        )
        # Several share a second, as they do on the site.
        self.items[item_id] = {"id": item_id, "type": kind, "by": "a", "time": 1_780_000_000 + item_id // 7}
        self.items[item_id] |= words | fields
        return item_id

    def add_stories(self, count, **fields):
        return [self.add("story", **fields) for _ in range(count)]

    def add_thread(self, title="Ask HN: Who is hiring? (July 2026)"):
        return self.add("story", by="whoishiring", title=title)

    def asked_items(self):
        return [int(match[1]) for url in self.requests if (match := re.search(r"/v0/item/(\d+)", url))]

    def _answer(self, request):
        url, name = str(request.url), request.url.path.rpartition("/")[2].removesuffix(".json")
        self.requests.append(url)
        if any(part in url for part in self.failing):
            return httpx.Response(503)
        if name == "search_by_date":
            return httpx.Response(200, json=self._search(request.url.params))
        if "/items/" in url:
            return httpx.Response(200, json=self._tree(self.items[int(name)]))
        if name.isdigit():
            is_null = int(name) in self.null
            return (
                httpx.Response(200, text="null")
                if is_null
                else httpx.Response(200, json=self.items[int(name)])
            )
        kinds = ("job",) if name == "jobstories" else ("job", "story")
        return httpx.Response(
            200, json=[i for i in reversed(self.items) if self.items[i]["type"] in kinds][:500]
        )

    def _indexed(self):
        items = (item for item in reversed(self.items.values()) if item["id"] not in self.unindexed)
        return [item for item in items if not (item.get("dead") or item.get("deleted"))]

    def _algolia(self, item):
        return {
            "id": item["id"],
            "objectID": str(item["id"]),
            "author": item["by"],
            "created_at_i": item["time"],
            "title": item.get("title"),
            "url": item.get("url", ""),
            "points": item["score"] if item["type"] == "story" else None,
            "parent_id": item.get("parent"),
            "_tags": [item["type"], f"author_{item['by']}", f"story_{item.get('parent', item['id'])}"],
        }

    def _tree(self, item):
        children = [self._tree(child) for child in self._indexed() if child.get("parent") == item["id"]]
        return self._algolia(item) | {"text": item.get("text"), "children": children}

    def _search(self, params):
        groups = [set(group.strip("()").split(",")) for group in re.findall(r"\(.*?\)|[^,]+", params["tags"])]
        until = float(params.get("numericFilters", "inf").removeprefix("created_at_i<="))
        hits = [self._algolia(item) | {f"{item['type']}_text": item.get("text")} for item in self._indexed()]
        hits = [h for h in hits if h["created_at_i"] <= until and all(g & set(h["_tags"]) for g in groups)]
        return {"hits": hits[: min(int(params["hitsPerPage"]), 1000)], "nbHits": len(hits)}
