"""Role and seniority, read from a job title."""

from jobmarket.extraction.roles.names import DATA_ROLES, ROLE_LABELS, SENIORITIES
from jobmarket.extraction.roles.reader import RoleReader, looks_like_role, title_family
from jobmarket.extraction.roles.seniority import read_seniority

__all__ = [
    "DATA_ROLES",
    "ROLE_LABELS",
    "SENIORITIES",
    "RoleReader",
    "looks_like_role",
    "read_seniority",
    "title_family",
]
