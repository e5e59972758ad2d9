"""The dbt project. It is a package so that it ships in the wheel."""
