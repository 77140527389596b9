"""What a player knows about football."""
