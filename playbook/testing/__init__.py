"""Scenarios and the pytest plugin."""
