"""`statues.py PORT NAME [CYCLE]`: a team that only stands. At CYCLE its number 4 leaves. It never ends by itself."""

import select
import socket
import sys

port, name, *leaves = sys.argv[1:]
players = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(11)]
for player in players:
    player.sendto(f"(init {name} (version 18))\0".encode(), ("127.0.0.1", int(port)))
    player.recvfrom(8192)
while True:
    for player in select.select(players, [], [])[0]:
        message, server = player.recvfrom(8192)
        if message.startswith(b"(think)"):
            player.sendto(b"(turn 0)(done)\0", server)
        elif leaves and player is players[3] and message.startswith(f"(sense_body {leaves[0]} ".encode()):
            player.sendto(b"(bye)\0", server)
