models:
  - name: int_observed_periods
    description: One row per stretch in which a complete board had trusted fetches at most 7 days apart.

  - name: int_times_at_risk
    description: One row per posting's first spell and observed period, as the ages at which it entered and left.

  - name: int_grouped_times
    description: The times at risk once for each dimension that time to close is given by.

  - name: int_risk_sets
    description: One row per group and age at which a posting entered or left, with how many were at risk.

  - name: int_jobs
    description: One row per job, with the posting that is shown for it.

  - name: int_job_scopes
    description: One row per job and scope that it counts in. A scope is a role, `watched` or `all`.

  - name: int_edits
    description: One row per version whose content differs from the one before, with what changed.

  - name: int_story_skills
    description: One row per distinct Hacker News headline, with the tools that it names.
