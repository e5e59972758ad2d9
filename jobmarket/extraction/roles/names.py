"""The built-in roles and levels."""

_DATA_LABELS = {
    "data_engineer": "Data engineer",
    "analytics_engineer": "Analytics engineer",
    "etl_developer": "ETL developer",
    "data_analyst": "Data analyst",
    "data_scientist": "Data scientist",
    "ml_engineer": "ML engineer",
    "data_architect": "Data architect",
    "bi": "Business intelligence",
    "database": "Database",
}
DATA_ROLES: tuple[str, ...] = tuple(_DATA_LABELS)

ROLE_LABELS: dict[str, str] = _DATA_LABELS | {
    "software": "Software",
    "security": "Security",
    "hardware": "Hardware and other engineering",
    "it": "IT",
    "research": "Research",
    "product": "Product",
    "design": "Design",
    "solutions": "Solutions and consulting",
    "sales": "Sales",
    "marketing": "Marketing",
    "support": "Customer support and success",
    "operations": "Operations",
    "finance": "Finance",
    "people": "People",
    "legal": "Legal and compliance",
    "healthcare": "Healthcare",
    "education": "Education",
}

SENIORITIES = (
    "intern",
    "junior",
    "mid",
    "senior",
    "staff",
    "principal",
    "lead",
    "manager",
    "director",
    "executive",
)
