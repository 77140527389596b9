"""A bad network on loopback: it drops, doubles and delays datagrams in both directions.

    python -m benchmarks.lossy_proxy PORT SERVER_PORT [--drop 0.05] [--double 0.05] [--delay 0.05]

It forwards PORT to SERVER_PORT, and PORT + 2 to SERVER_PORT + 2 for the coach.
"""

import argparse
import collections
import contextlib
import heapq
import itertools
import random
import selectors
import socket
import time

HOST = "127.0.0.1"


class Proxy:
    def __init__(self, routes, drop=0.05, double=0.05, delay=0.05, longest_delay=0.15, seed=0):
        """`routes` maps our ports to the server's."""
        self.drop, self.double, self.delay, self.longest_delay = drop, double, delay, longest_delay
        self.rng, self.counts, self.running = random.Random(seed), collections.Counter(), True
        self.selector, self.held, self.order = selectors.DefaultSelector(), [], itertools.count()
        self.outward, self.inward = {}, {}  # by client; by the server's address
        for port, server_port in routes.items():
            self._open(self._from_client, (HOST, server_port), port)

    def _open(self, handler, peer, port=0):
        sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        sock.bind((HOST, port))
        self.selector.register(sock, selectors.EVENT_READ, (handler, peer))
        if handler == self._from_client:
            self.inward[peer] = sock
        return sock

    def _from_client(self, data, client, server):
        if client not in self.outward:
            self.outward[client] = self._open(self._from_server, client)
        self._pass_on(self.outward[client], data, server)

    def _from_server(self, data, server, client):
        """Each port that the server answers from gets one of ours."""
        self._pass_on(self.inward.get(server) or self._open(self._from_client, server), data, client)

    def _pass_on(self, sock, data, address):
        chances = self.drop, self.double, self.delay, 1.0 - self.drop - self.double - self.delay
        (fate,) = self.rng.choices(("dropped", "doubled", "delayed", "passed"), chances)
        self.counts[fate] += 1
        if fate in ("passed", "doubled"):
            sock.sendto(data, address)
        if fate in ("delayed", "doubled"):
            due = time.monotonic() + self.longest_delay * self.rng.random() ** 3
            heapq.heappush(self.held, (due, next(self.order), sock, data, address))

    def run(self):
        while self.running:
            for key, _ in self.selector.select(self.held[0][0] - time.monotonic() if self.held else 0.1):
                handler, peer = key.data
                handler(*key.fileobj.recvfrom(8192), peer)
            while self.held and self.held[0][0] <= time.monotonic():
                _, _, sock, data, address = heapq.heappop(self.held)
                sock.sendto(data, address)
        for key in self.selector.get_map().values():
            key.fileobj.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("port", type=int)
    parser.add_argument("server_port", type=int)
    for option in ("--drop", "--double", "--delay"):
        parser.add_argument(option, type=float, default=0.05)
    args = parser.parse_args()
    proxy = Proxy({args.port + n: args.server_port + n for n in (0, 2)}, args.drop, args.double, args.delay)
    with contextlib.suppress(KeyboardInterrupt):
        proxy.run()
    print(dict(proxy.counts))
