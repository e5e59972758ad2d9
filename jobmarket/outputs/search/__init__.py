"""Finding jobs in the published copy, and one posting's story."""
