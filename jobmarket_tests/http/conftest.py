from jobmarket_tests.sources.conftest import _retry_without_backoff, server  # noqa: F401
