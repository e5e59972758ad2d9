"""Skill matches against SkillSpan's labelled sentences (Zhang et al., 2022)."""

from pathlib import Path

from benchmarks.accuracy.common import Score, read_lines
from jobmarket.extraction.skills import SkillReader


def score(corpus: Path) -> list[Score]:
    reader = SkillReader()
    matches = knowledge_spans = 0
    outside: list[str] = []
    missed: list[str] = []
    for row in read_lines(corpus / "labels" / "skills.jsonl.gz"):
        knowledge = _labelled_spans(row["tokens"], row["tags_knowledge"])
        labelled = knowledge + _labelled_spans(row["tokens"], row["tags_skill"])
        if not labelled:
            continue
        text = " ".join(row["tokens"])
        found = reader.spans(text)
        matches += len(found)
        knowledge_spans += len(knowledge)
        outside += [
            f"{skill} in: {text[max(0, start - 40) : end + 40]}"
            for start, end, skill in found
            if not any(first <= start and end <= last for first, last in labelled)
        ]
        missed += [
            text[first:last]
            for first, last in knowledge
            if not any(start < last and first < end for start, end, _ in found)
        ]
    return [
        Score("Skill matches inside a labelled span", matches - len(outside), matches, 0.93, details=outside),
        Score("Knowledge spans found", knowledge_spans - len(missed), knowledge_spans, 0.40, details=missed),
    ]


def _labelled_spans(tokens: list[str], tags: list[str]) -> list[tuple[int, int]]:
    """Character offsets in the tokens joined by spaces, from their B, I and O tags."""
    spans: list[tuple[int, int]] = []
    start = 0
    for token, tag in zip(tokens, tags, strict=True):
        end = start + len(token)
        if tag.startswith("I") and spans and spans[-1][1] == start - 1:
            spans[-1] = (spans[-1][0], end)
        elif tag != "O":
            spans.append((start, end))
        start = end + 1
    return spans
