"""From a pasted careers address to an entry in the settings."""
