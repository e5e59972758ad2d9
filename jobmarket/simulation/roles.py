"""What each role is called, pays and asks for, and how long its postings stay open."""

import math
from dataclasses import dataclass

from jobmarket.simulation.dice import Dice, Weighted
from jobmarket.simulation.lifetimes import mean_lifetime

# Change a year in the share of postings that name a skill.
SKILL_TRENDS = {
    "Dagster": 0.25,
    "DuckDB": 0.2,
    "Iceberg": 0.2,
    "dbt": 0.1,
    "Airflow": -0.15,
    "Hadoop": -0.2,
    "Redshift": -0.15,
    "Informatica": -0.15,
    "TensorFlow": -0.15,
}


@dataclass(frozen=True, eq=False)
class Role:
    id: str
    share: float  # of new postings
    median_days: float  # over all companies
    usd_pay: int  # at mid level in the United States
    department: str
    titles: tuple[str, ...]
    teams: tuple[str, ...]
    skills: dict[str, float]  # the share of postings that name each on day 0

    @property
    def is_data(self) -> bool:
        return self.department == "Data"

    def draw_skills(self, dice: Dice, day: float) -> tuple[str, ...]:
        years = day / 365
        named = tuple(
            skill
            for skill, share in self.skills.items()
            if dice.fraction() < share + SKILL_TRENDS.get(skill, 0) * years
        )
        return named or (next(iter(self.skills)),)


DATA_TEAMS = ("Payments", "Growth", "Risk", "Marketplace", "Logistics", "Customer Insights", "Pricing")
PRODUCT_TEAMS = ("Checkout", "Identity", "Billing", "Integrations", "Search", "Onboarding", "Notifications")
MARKETS = ("Enterprise", "Mid-Market", "Small Business", "Retail", "Public Sector", "Partnerships")

# fmt: off
ROLES = (
    Role("data_engineer", 0.13, 42, 148_000, "Data",
         ("Data Engineer", "Data Engineer", "Data Engineer", "Data Platform Engineer"), DATA_TEAMS,
         {"Python": 0.9, "SQL": 0.88, "Airflow": 0.55, "Spark": 0.5, "AWS": 0.5, "dbt": 0.4, "Snowflake": 0.4,
          "Kafka": 0.35, "Databricks": 0.3, "Terraform": 0.25, "BigQuery": 0.2, "Redshift": 0.2,
          "Dagster": 0.18, "Hadoop": 0.15, "Iceberg": 0.12, "DuckDB": 0.08}),
    Role("analytics_engineer", 0.11, 28, 134_000, "Data", ("Analytics Engineer",), DATA_TEAMS,
         {"SQL": 0.98, "dbt": 0.85, "Snowflake": 0.55, "Python": 0.5, "Looker": 0.45, "BigQuery": 0.3,
          "Fivetran": 0.3, "Airflow": 0.28, "Tableau": 0.2, "Dagster": 0.12, "DuckDB": 0.08}),
    Role("etl_developer", 0.03, 35, 108_000, "Data", ("ETL Developer", "ETL Engineer"), DATA_TEAMS,
         {"SQL": 0.98, "Informatica": 0.55, "SSIS": 0.45, "Azure": 0.4, "Python": 0.4, "Talend": 0.25,
          "Snowflake": 0.25}),
    Role("data_analyst", 0.07, 22, 94_000, "Data", ("Data Analyst", "Product Data Analyst"), DATA_TEAMS,
         {"SQL": 0.95, "Tableau": 0.5, "Excel": 0.45, "Python": 0.45, "Power BI": 0.35, "Looker": 0.3,
          "dbt": 0.15}),
    Role("data_scientist", 0.045, 38, 152_000, "Data", ("Data Scientist",), DATA_TEAMS,
         {"Python": 0.95, "SQL": 0.8, "pandas": 0.55, "scikit-learn": 0.5, "Spark": 0.25, "PyTorch": 0.25,
          "Databricks": 0.2}),
    Role("ml_engineer", 0.035, 55, 178_000, "Data", ("Machine Learning Engineer", "ML Engineer"), DATA_TEAMS,
         {"Python": 0.98, "PyTorch": 0.7, "Kubernetes": 0.45, "AWS": 0.4, "TensorFlow": 0.35, "MLflow": 0.3,
          "Spark": 0.25}),
    Role("software", 0.28, 48, 156_000, "Engineering",
         ("Software Engineer", "Software Engineer", "Backend Engineer", "Frontend Engineer"), PRODUCT_TEAMS,
         {"TypeScript": 0.5, "PostgreSQL": 0.45, "AWS": 0.45, "React": 0.4, "Python": 0.35,
          "Kubernetes": 0.35, "Java": 0.25, "Docker": 0.3, "Rust": 0.1}),
    Role("product", 0.08, 36, 150_000, "Product", ("Product Manager",), PRODUCT_TEAMS,
         {"Jira": 0.5, "SQL": 0.35, "Figma": 0.3, "Amplitude": 0.3}),
    Role("sales", 0.16, 31, 92_000, "Sales", ("Account Executive", "Sales Manager"), MARKETS,
         {"Salesforce": 0.75, "HubSpot": 0.25, "Excel": 0.2}),
    Role("marketing", 0.06, 26, 104_000, "Marketing", ("Marketing Manager",), MARKETS,
         {"HubSpot": 0.55, "Google Analytics": 0.5, "Salesforce": 0.3, "Figma": 0.15}),
)
# fmt: on

TRUE_MEDIAN_DAYS: dict[str, float] = {role.id: role.median_days for role in ROLES}

MEAN_LIFETIME_DAYS = math.fsum(role.share * mean_lifetime(role.median_days) for role in ROLES)
ROLES_OF_NEW_POSTINGS = Weighted([(role, role.share) for role in ROLES])
ROLES_OF_OPEN_POSTINGS = Weighted([(role, role.share * role.median_days) for role in ROLES])
