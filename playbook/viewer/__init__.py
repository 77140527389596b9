"""The live view, the replay and the lab."""
