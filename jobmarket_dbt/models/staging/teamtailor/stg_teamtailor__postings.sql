{{ job_posting_fields('teamtailor') }}
