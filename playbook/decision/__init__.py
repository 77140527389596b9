"""Plans, their ranking, team states and the trace."""
