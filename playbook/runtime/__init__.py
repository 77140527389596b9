"""Players and coaches, and the processes and sockets that carry them."""
