"""Starting the viewer: on a file, as the lab, or beside a match that is being played."""

import bdb
import contextlib
import gc
import os
import signal
import socket
import sys
import tempfile
import threading
import urllib.parse
import webbrowser
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path

import attrs

from playbook.errors import PlaybookError
from playbook.runtime.sidecar import sidecar
from playbook.viewer.desk import Desk, LoadTeams
from playbook.viewer.replay import Replay
from playbook.viewer.server import Server

LINGER = 5.0  # seconds for which a finished match stays on offer with no page open, when nobody is at the terminal


@attrs.frozen
class Address:
    host: str = "127.0.0.1"
    port: int = 0  # any that is free
    browser: bool = True

    def listen(self) -> socket.socket:
        try:
            return socket.create_server((self.host, self.port))
        except (OSError, UnicodeError, TypeError) as error:
            raise PlaybookError(f"the viewer cannot listen on {self.host}:{self.port}: {error}") from error

    def url(self, listener: socket.socket, query: dict[str, object]) -> str:
        host = "127.0.0.1" if self.host in ("", "0.0.0.0") else self.host
        asked = urllib.parse.urlencode({name: value for name, value in query.items() if value is not None})
        return f"http://{host}:{listener.getsockname()[1]}/{'?' * bool(asked)}{asked}"


def _open_browser(url: str) -> None:
    """Without a display, `webbrowser` would take over the terminal with a text browser."""
    if sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _serve(desk: Desk, listener: socket.socket, address: Address, url: str, done: Callable[[Server], bool]) -> None:
    gc.freeze()
    gc.enable()
    server = Server(desk.answer, listener, address.host)
    with contextlib.closing(desk), server.running(), contextlib.suppress(KeyboardInterrupt, bdb.BdbQuit):
        if address.browser:
            _open_browser(url)
        while not done(server):
            signal.signal(signal.SIGINT, signal.default_int_handler)  # pdb keeps Ctrl-C for itself after `continue`
            desk.work(0.2)


def serve(desk: Desk, address: Address, **query: object) -> None:
    """Until Ctrl-C. `query` says where the page opens."""
    with address.listen() as listener:
        url = address.url(listener, query)
        print(f"Viewer: {url} (Ctrl-C stops it)", flush=True)
        _serve(desk, listener, address, url, lambda server: False)


@contextlib.contextmanager
def live_view(record: Path | None, address: Address, load_teams: LoadTeams, follow: bool) -> Iterator[Path]:
    """Gives a new recording to write to, which a process of its own shows as it grows.

    After the block the viewer stays until Ctrl-C; if nobody is at the terminal, only while a page is open.
    """
    from playbook.runtime.recording.writer import create_recording  # with numba, which a replay does without

    attended = sys.stdin.isatty() and sys.stderr.isatty()
    with address.listen() as listener, tempfile.TemporaryDirectory(prefix="playbook-") as scratch:
        path, url = record or Path(scratch) / "live.pbr", address.url(listener, {})
        create_recording(path)

        def show(line: Connection) -> None:
            os.nice(10)
            if attended:
                sys.stdin = open(0, closefd=False)  # noqa: SIM115  (for a debugger; multiprocessing closed it)
            desk = Desk(Replay(path), load_teams, live=True, follow=follow)

            def done(server: Server) -> bool:
                if line.poll():
                    try:
                        line.recv_bytes()
                    except EOFError:
                        return True
                    desk.live = False
                    if attended or not server.unwatched:
                        print(f"The match is still on view at {url} (Ctrl-C stops it)", file=sys.stderr)
                return not desk.live and not attended and server.unwatched > LINGER

            _serve(desk, listener, address, url, done)

        print(f"Viewer: {url}", file=sys.stderr, flush=True)
        with sidecar(show):
            listener.close()
            yield path
            sys.stdout.flush()
