"""A team packed for a competition, with its own Python and its kernels compiled."""
