"""`LivePage`: serves a session to this machine alone, from a thread of its own."""

from __future__ import annotations

import asyncio
import atexit
import hmac
import html
import json
import logging
import secrets
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, Self

from pydantic import BaseModel, ValidationError
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from tickwright.blocks.viewer.document import live_page
from tickwright.blocks.viewer.live.frames import Frames
from tickwright.blocks.viewer.live.job import BackgroundJob
from tickwright.blocks.viewer.live.requests import Requests
from tickwright.blocks.viewer.live.session import Session
from tickwright.blocks.viewer.state_table import StateTable
from tickwright.errors import TickwrightError

__all__ = ["LivePage"]

LOOPBACK = "127.0.0.1"
MAX_MESSAGE = 64 << 20  # bytes: enough for the largest clip
FRAME_GAP = 1 / 30  # seconds, at full speed
ENGINE_SHARE = 5  # at full speed, the engine runs this many times as long as a frame takes


class LivePage:
    """A world's page, which is served until `close`. In a notebook it shows itself.

    `url` is its address. Whoever has that can change the world, and write files as you.
    """

    def __init__(self, session: Session, port: int = 0, keep_edits: bool = False) -> None:
        if not isinstance(port, int) or not 0 <= port <= 65535:
            raise TickwrightError(f"a port is a whole number from 0 to 65535, not {port!r}")
        try:
            self._sockets = bind_sockets(port, LOOPBACK)
        except OSError as error:
            raise TickwrightError(f"cannot listen on port {port}: {error.strerror}") from error
        self._site = _Site(session, self._sockets[0].getsockname()[1])
        self._keep_edits = keep_edits
        self.url = f"http://{self._site.hosts[0]}/?token={self._site.token}"
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()
        atexit.register(self._end, keep_edits=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<LivePage {self.url}>"

    def _repr_html_(self) -> str:
        style = "width:100%;height:680px;border:0"
        return f'<iframe title="tickwright" style="{style}" src="{html.escape(self.url)}"></iframe>'

    def show(self) -> None:
        """Opens it in the browser."""
        threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()

    def wait(self) -> None:
        """Serves until Ctrl-C, and then closes."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.5)
        self.close()

    def close(self) -> None:
        """Stops serving. The world stays as the page left it."""
        self._end(self._keep_edits)

    def _end(self, keep_edits: bool) -> None:
        atexit.unregister(self._end)
        self._site.is_closing = True
        self._thread.join()
        self._site.session.close(keep_edits)

    async def _serve(self) -> None:
        routes: Any = [("/", _Document), ("/socket", _Socket)]
        application = Application(
            routes,
            site=self._site,
            websocket_max_message_size=MAX_MESSAGE,
            log_function=lambda _: None,  # a request's line has the token in it
        )
        server = HTTPServer(application)
        server.add_sockets(self._sockets)
        try:
            await self._site.run()
        finally:
            server.stop()
            for tab in list(self._site.tabs):
                tab.close()
                tab.on_close()
            await server.close_all_connections()


class _Site:
    def __init__(self, session: Session, port: int) -> None:
        self.session, self.token = session, secrets.token_urlsafe(24)
        self.hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")
        self.tabs: set[_Socket] = set()
        self.woken = asyncio.Event()
        self.is_closing = False

    async def run(self) -> None:
        """The world runs only while a page is looking."""
        while not self.is_closing:
            delay = self.session.locked(self.session.advance) if self.tabs else 0.1
            for tab in list(self.tabs):
                tab.offer_frame()
            self.woken.clear()
            with suppress(TimeoutError):  # the least wait lets a message be read whole
                await asyncio.wait_for(self.woken.wait(), min(max(delay, 0.0005), 0.1))


class _Guarded(RequestHandler):
    @property
    def site(self) -> _Site:
        site: _Site = self.settings["site"]
        return site

    def prepare(self) -> None:
        """Another site can point a name of its own at this machine, so the host is checked too."""
        request, token = self.request, self.get_query_argument("token", "")
        own_origin = f"http://{request.host}"
        is_ours = request.headers.get("Origin", own_origin) == own_origin
        has_token = hmac.compare_digest(token.encode(), self.site.token.encode())
        if not (request.host in self.site.hosts and is_ours and has_token):
            raise HTTPError(403)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain")
        self.finish(f"{status_code}. Use the whole address that tickwright open printed last.")


class _Document(_Guarded):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.write(live_page(self.site.session.title, self.request.host).encode(errors="replace"))


class _Message(BaseModel):
    id: int
    name: str
    arguments: dict[str, Any] = {}


class _Socket(_Guarded, WebSocketHandler):
    """A page says when it has drawn, and is sent no frame of the run before that."""

    def open(self, *_: str, **__: str) -> None:
        self._session, self._table = self.site.session, StateTable()
        self._requests = Requests(self._session, self._table)
        self._frames = Frames(self._session.world, self._table)
        self._revision, self._has_drawn, self._next_frame = -1, False, 0.0
        self.set_nodelay(True)
        self.site.tabs.add(self)

    def on_close(self) -> None:
        if self in self.site.tabs:
            self.site.tabs.remove(self)
            self._requests.cancel()

    def on_message(self, message: str | bytes) -> None:
        if message == "drawn":
            self._has_drawn = True
            self.offer_frame()
            return
        try:
            asked = _Message.model_validate_json(message)
        except ValidationError:
            self.close(1003, "not a request")
            return
        self._answer(asked.id, lambda: self._session.locked(lambda: self._call(asked)))
        self.site.woken.set()

    def offer_frame(self) -> None:
        is_due = not self._session.is_flat_out or perf_counter() >= self._next_frame
        if self._has_drawn and is_due and self._revision != self._session.revision:
            self._send({}, with_frame=True)

    def _call(self, asked: _Message) -> Any:
        if asked.name.startswith("_") or not hasattr(Requests, asked.name):
            raise TickwrightError(f"there is no request called {asked.name!r:.80}")
        return getattr(self._requests, asked.name)(**asked.arguments)

    def _answer(self, number: int, work: Callable[[], Any]) -> None:
        """With a frame if the request changed anything. Other frames wait for their turn."""
        message: dict[str, Any] = {"id": number}
        revision = self._session.revision
        try:
            message["result"] = work()
        except ValidationError as error:
            fault = error.errors()[0]
            message["error"] = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
        except Exception as error:
            if not isinstance(error, TickwrightError):
                logging.getLogger(__name__).exception("a request failed")
            message["error"] = str(error) or type(error).__name__
        if isinstance(message.get("result"), BackgroundJob):
            task = asyncio.ensure_future(message["result"].result())
            task.add_done_callback(
                lambda _: None if task.cancelled() else self._answer(number, task.result)
            )
        else:
            self._send(message, self._revision < 0 or revision != self._session.revision)

    def _send(self, message: dict[str, Any], with_frame: bool) -> None:
        if with_frame:
            start = perf_counter()
            message["frame"] = self._session.locked(self._frame)
            cost = perf_counter() - start
            self._next_frame = perf_counter() + max(FRAME_GAP, ENGINE_SHARE * cost)
        message["states"] = self._table.take_new()
        with suppress(WebSocketClosedError):
            sent = self.write_message(json.dumps(message, separators=(",", ":")))
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())

    def _frame(self) -> dict[str, Any]:
        self._revision, self._has_drawn = self._session.revision, False
        return self._session.status() | self._frames.next()
