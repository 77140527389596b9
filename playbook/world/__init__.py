"""What a player believes, and the read-only view of it that plans get."""
