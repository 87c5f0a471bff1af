"""The server's side of a worker. Slow work runs in another process, so that it neither blocks nor ends the server."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from nfogen.server.model.messages import Failed, Job, Reply

MAX_SECONDS = 300  # For one reply.


def _command() -> list[str]:
    """`-P` keeps a project's own Python files from being imported."""
    python = [] if getattr(sys, "frozen", False) else ["-P", "-m", "nfogen"]
    return [sys.executable, *python, "lsp", "--worker"]


class _Process:
    def __init__(self) -> None:
        no_window = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        self.popen = subprocess.Popen(
            _command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=no_window
        )
        self.replies: asyncio.Queue[Reply | None] = asyncio.Queue()
        self.is_alive = True
        Thread(target=self._listen, args=[asyncio.get_running_loop()], daemon=True).start()

    def send(self, job: Job | None) -> None:
        assert self.popen.stdin is not None
        with suppress(OSError):  # `_listen` tells that it has ended.
            self.popen.stdin.write(pickle.dumps(job))
            self.popen.stdin.flush()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        assert self.popen.stdout is not None
        with suppress(RuntimeError):  # The loop is closed.
            with suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    loop.call_soon_threadsafe(self.replies.put_nowait, pickle.load(self.popen.stdout))
            self.is_alive = False
            self.popen.kill()
            for reply in (Failed(f"its process ended with the code {self.popen.wait()}"), None):
                loop.call_soon_threadsafe(self.replies.put_nowait, reply)


class Worker:
    """Does one job at a time. Its process starts with the first, and again if it has ended."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._turn = asyncio.Lock()

    def start(self) -> _Process:
        if not (self._process and self._process.is_alive):
            self._process = _Process()
        return self._process

    async def run(self, job: Job, on_reply: Callable[[Reply], None], out_of_date: asyncio.Event | None = None) -> None:
        """Do a job to its end, or until `out_of_date` is set. A caller that is cancelled leaves it running."""
        await asyncio.shield(self._run(job, on_reply, out_of_date or asyncio.Event()))

    def stop(self) -> None:
        if self._process:
            self._process.popen.kill()

    async def _run(self, job: Job, on_reply: Callable[[Reply], None], out_of_date: asyncio.Event) -> None:
        async with self._turn:
            try:
                process = self.start()
            except OSError as error:
                on_reply(Failed(f"its process could not be started: {error.strerror}"))
                return
            await asyncio.to_thread(process.send, job)
            stopper = asyncio.create_task(_stop_job_when(out_of_date, process))
            has_ended = False
            try:
                while (reply := await asyncio.wait_for(process.replies.get(), MAX_SECONDS)) is not None:
                    on_reply(reply)
                has_ended = True
            except TimeoutError:
                on_reply(Failed(f"it takes more than the limit of {MAX_SECONDS} seconds"))
            finally:
                stopper.cancel()
                if not has_ended:  # Its further replies would be taken for the next job's.
                    process.is_alive = False
                    process.popen.kill()


async def _stop_job_when(out_of_date: asyncio.Event, process: _Process) -> None:
    await out_of_date.wait()
    process.send(None)
