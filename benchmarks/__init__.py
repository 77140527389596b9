"""Measurements. `python -m benchmarks` gives the speeds; docs/figures.md names the command of every other figure."""
