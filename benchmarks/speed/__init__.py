"""Times the pipeline on simulated postings over loopback, beside dlt and a bare dbt build."""
