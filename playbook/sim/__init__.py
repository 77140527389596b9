"""The embedded simulator and its referee."""
