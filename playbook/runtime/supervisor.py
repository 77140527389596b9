"""One process per agent, and the parent that interrupts, restarts and stops them."""

import contextlib
import faulthandler
import fcntl
import gc
import logging
import multiprocessing
import os
import selectors
import signal
import sys
import time
from collections.abc import Callable
from typing import Self, TypeAlias

from playbook.runtime.lifeline import Lifeline
from playbook.runtime.link import Link
from playbook.runtime.session import Session, params_of

log = logging.getLogger(__name__)

MakeSession: TypeAlias = Callable[[Link, Lifeline], Session]

LOOK = 0.01  # seconds between two looks at the agents, when a step lasts 100 ms
SYNCHRONOUS_LOOK = 0.1  # a synchronous server waits 1.25 s for an answer
STUCK = 40  # looks after which a step that heeds no interruption costs the process
RESTARTS, RESTART_WINDOW = 5, 10.0  # an agent that dies more often than this, within these seconds, stays dead
STOP_WAIT = 3.0  # seconds for a process to close its files


class Agent:
    """The parent keeps the socket open, so a new process carries on over the same connection, even in open play."""

    def __init__(self, link: Link, make_session: MakeSession) -> None:
        self.link, self._make_session = link, make_session
        params = params_of(link)
        self.look = SYNCHRONOUS_LOOK if params.synch_mode else LOOK * max(1.0, params.simulator_step / 100)
        self.lifeline = Lifeline()
        self._tracebacks, self._traceback_sink = os.pipe()
        os.set_blocking(self._tracebacks, False)
        self._deaths: list[float] = []
        self._start()

    def _start(self) -> None:
        self.lifeline.clock[0] = 0.0
        self.process = multiprocessing.get_context("fork").Process(target=self._live, name=str(self.link.seat))
        gc.freeze()  # so that the collector never writes to the pages that parent and child share
        stop_signals = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
        signal.pthread_sigmask(signal.SIG_BLOCK, stop_signals)
        try:
            self.process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, stop_signals)

    def _live(self) -> None:
        gc.enable()
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGALRM, self.lifeline.on_warning)
        signal.signal(signal.SIGIO, _exit)
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        faulthandler.register(signal.SIGUSR1, self._traceback_sink, all_threads=False)
        parent = multiprocessing.parent_process()
        assert parent is not None
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())  # SIGIO, should the parent be killed
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
        with contextlib.suppress(ConnectionError):
            self._make_session(self.link, self.lifeline).run()

    def watch(self, now: float) -> None:
        """Interrupt a slow step. One that does not heed that, as in a kernel's endless loop, costs the process."""
        began, pid = self.lifeline.clock[0], self.process.pid
        if not began or now - began < self.look or pid is None:
            return
        os.kill(pid, signal.SIGALRM)
        if now - began > STUCK * self.look:
            self._read_tracebacks()
            os.kill(pid, signal.SIGUSR1)
            time.sleep(self.look)
            if (report := self._read_tracebacks()) and self.lifeline.clock[0] == began:
                log.error("%s is stuck. %s", self.link.seat, report)
                self.lifeline.stuck_in += report
                self._deaths.clear()
                self.process.kill()

    def _read_tracebacks(self) -> str:
        try:
            return os.read(self._tracebacks, 1 << 16).decode(errors="replace")
        except BlockingIOError:
            return ""

    def revive(self) -> bool:
        """Restart the process, which has ended, unless it ended with the match or keeps dying."""
        self.process.join()
        code, now = self.process.exitcode, time.monotonic()
        if code == 0:
            return False
        self._deaths = [*(death for death in self._deaths if now - death < RESTART_WINDOW), now]
        if len(self._deaths) > RESTARTS:
            log.error("%s keeps dying, and leaves the match", self.link.seat)
            self.link.leave()
            return False
        log.warning("%s died (exit status %s) and is restarted", self.link.seat, code)
        self._start()
        return True


def _exit(number: int, frame: object) -> None:
    sys.exit(128 + number)


class Supervisor:
    """On leaving the `with` block, for whatever reason, every agent has stopped and said goodbye to the server."""

    def __init__(self) -> None:
        self.agents: list[Agent] = []

    def __enter__(self) -> Self:
        self._handlers = {number: signal.signal(number, _exit) for number in (signal.SIGTERM, signal.SIGHUP)}
        return self

    def start(self, link: Link, make_session: MakeSession) -> None:
        self.agents.append(Agent(link, make_session))

    def watch(self) -> bool:
        """Return once every agent has ended; True if all of them played to the end."""
        tick = min(agent.look for agent in self.agents)
        with selectors.PollSelector() as living:
            for agent in self.agents:
                living.register(agent.process.sentinel, selectors.EVENT_READ, agent)
            while living.get_map():
                for key, _ in living.select(tick):
                    living.unregister(key.fd)
                    if key.data.revive():
                        living.register(key.data.process.sentinel, selectors.EVENT_READ, key.data)
                    else:
                        key.data.lifeline.clock[0] = 0.0
                now = time.monotonic()
                for agent in self.agents:
                    agent.watch(now)
        return all(agent.process.exitcode == 0 for agent in self.agents)

    def __exit__(self, *_: object) -> None:
        for agent in self.agents:
            agent.process.terminate()
        deadline = time.monotonic() + STOP_WAIT
        try:
            for agent in self.agents:
                agent.process.join(max(0.0, deadline - time.monotonic()))
        finally:
            for agent in self.agents:
                agent.process.kill()
                agent.process.join()
                agent.link.leave()
            for number, handler in self._handlers.items():
                signal.signal(number, handler)
