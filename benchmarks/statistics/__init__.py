"""Whether the intervals, tests and forecasts keep their word, on simulated markets."""
