"""Series, reports and tuning."""
