"""The message of new watched jobs."""
