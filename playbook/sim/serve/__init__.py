"""The simulator behind rcssserver's UDP protocol."""
