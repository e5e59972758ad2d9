"""Pure functions from a posting's text to facts."""
