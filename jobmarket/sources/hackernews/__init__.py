"""Hacker News: every story, the job stories, and the comments of the "Who is hiring?" threads."""

from jobmarket.sources.hackernews.source import HackerNews, HackerNewsSettings

__all__ = ["HackerNews", "HackerNewsSettings"]
