"""Tactics that are kept as data: formations and set plays, and the files that hold them."""
