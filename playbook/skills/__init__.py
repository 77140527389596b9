"""py_trees leaves that move a player and the ball."""
