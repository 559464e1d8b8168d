"""`BackgroundJob`: slow work on a copy of a world, in a process of its own.

A thread would not do: compiled code keeps Python's lock, so the page would stall, and it could
not be stopped.
"""

from __future__ import annotations

import asyncio
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pickle import PicklingError
from typing import Any

from loky import ProcessPoolExecutor

from tickwright.blocks.world import World
from tickwright.errors import TickwrightError

IDLE_SECONDS = 5  # after which the process ends by itself, should the server have been killed


class BackgroundJob:
    def __init__(self, work: Callable[..., Any], world: World, *arguments: Any) -> None:
        """Calls `work(world, *arguments)`, with the world as it is now."""
        self._is_cancelled = False
        self._executor = ProcessPoolExecutor(
            1,
            timeout=IDLE_SECONDS,
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),  # Ctrl-C is the server's to handle
        )
        self._future = self._executor.submit(_run, work, *world.__reduce__(), arguments)

    async def result(self) -> Any:
        try:
            return await asyncio.wrap_future(self._future)
        except PicklingError as error:
            raise TickwrightError("this world's hooks cannot be sent to another process") from error
        except Exception as error:
            if self._is_cancelled:
                raise TickwrightError("Cancelled.") from None
            if isinstance(error, BrokenExecutor):
                raise TickwrightError("its process died, perhaps for lack of memory") from error
            raise
        finally:
            self.cancel()

    def cancel(self) -> None:
        self._is_cancelled = True
        self._executor.shutdown(wait=False, kill_workers=True)


def _run(work: Callable[..., Any], make: Callable[..., World], parts: Any, arguments: Any) -> Any:
    return work(make(*parts), *arguments)
