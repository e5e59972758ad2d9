"""Watches the job market for one person's search, and keeps a history that is true."""
