"""What a player may do: one plan per file."""
