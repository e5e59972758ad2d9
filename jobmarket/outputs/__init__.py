"""What reaches the user: alerts, the digest, the report and exports."""
