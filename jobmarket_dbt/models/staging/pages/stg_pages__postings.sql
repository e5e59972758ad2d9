{{ job_posting_fields('pages') }}
