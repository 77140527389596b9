"""The web server: the page's files, and one WebSocket on which the page asks and we answer."""

import asyncio
import contextlib
import logging
import socket
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import WSMsgType, web

from playbook.errors import PlaybookError
from playbook.viewer.frames import Json
from playbook.viewer.guard import add_headers, own_page_only

log = logging.getLogger(__name__)

PAGE = Path(__file__).parent / "page"
MAX_MESSAGE_BYTES = 1 << 16

Answer = Callable[[str, Json], Awaitable[Any]]


class _Question(msgspec.Struct):
    id: int
    op: str
    args: dict[str, Any] = {}


class Server:
    """Runs in a thread of its own, which leaves the main thread to the team's code, its debugger and Ctrl-C."""

    def __init__(self, answer: Answer, listener: socket.socket, host: str) -> None:
        self._answer, self._listener = answer, listener
        self._pages: set[web.WebSocketResponse] = set()
        self._left_at = time.monotonic()
        self._app = web.Application(middlewares=[own_page_only(host)])
        self._app.on_response_prepare.append(add_headers)
        self._app.on_shutdown.append(self._dismiss)
        self._app.add_routes([web.get("/", self._index), web.get("/socket", self._talk), web.static("/page", PAGE)])

    @property
    def unwatched(self) -> float:
        """Seconds for which no page has been open."""
        return 0.0 if self._pages else time.monotonic() - self._left_at

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        loop, runner = asyncio.new_event_loop(), web.AppRunner(self._app, access_log=None, shutdown_timeout=0.2)
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.SockSite(runner, self._listener).start())
        thread = threading.Thread(target=loop.run_forever, name="viewer", daemon=True)
        thread.start()
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    async def _dismiss(self, _: web.Application) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(page.close() for page in self._pages)), 0.5)

    async def _index(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def _talk(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=MAX_MESSAGE_BYTES, compress=False)
        await page.prepare(request)
        self._pages.add(page)
        replies: set[asyncio.Task[None]] = set()
        try:
            async for message in page:
                if message.type is not WSMsgType.TEXT:
                    break
                replies.add(reply := asyncio.create_task(self._reply(page, message.data)))
                reply.add_done_callback(replies.discard)
        finally:
            self._left_at = time.monotonic()
            self._pages.discard(page)
            for reply in replies:
                reply.cancel()
        return page

    async def _reply(self, page: web.WebSocketResponse, text: str) -> None:
        reply: Json = {"id": None}
        try:
            question = msgspec.json.decode(text, type=_Question)
            reply["id"] = question.id
            reply["result"] = await self._answer(question.op, question.args)
        except (PlaybookError, msgspec.MsgspecError) as error:
            reply["error"] = str(error)
        except Exception as error:
            log.exception("the viewer failed to answer %s", text[:200])
            reply["error"] = f"{type(error).__name__}: {error}"
        with contextlib.suppress(ConnectionError):
            await page.send_str(msgspec.json.encode(reply, enc_hook=str).decode())
