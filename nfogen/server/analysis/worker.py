"""A worker's process. It reads pickled jobs from the server, and writes the replies of each and then None.

A None from the server says that the running job is out of date, and stops it.
"""

import gc
import os
import pickle
import signal
import traceback
from _thread import interrupt_main
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from types import FrameType
from typing import BinaryIO, NoReturn

from nfogen.files.cache import user_cache_folder
from nfogen.server.analysis.jobs import Jobs
from nfogen.server.analysis.sprite_cache import MemoryCache
from nfogen.server.model.messages import Failed, Job, Reply
from nfogen.server.model.streams import take_standard_streams

_MAX_UNCOLLECTED = 2_000_000  # Objects. Below that, collecting waits until no job does.


class _OutOfDate(BaseException):
    pass


class _Worker:
    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._cache = MemoryCache(os.path.abspath(user_cache_folder()))
        self._waiting: SimpleQueue[Job] = SimpleQueue()
        self._running: Job | None = None  # Only while it may be stopped.
        self._unwanted: Job | None = None

    def run(self) -> NoReturn:
        os.environ["NFOGEN_CACHE_DIR"] = os.devnull  # Not even the parser's tables are written.
        os.chdir(os.path.abspath(os.sep))  # On Windows, a process keeps its folder from being renamed.
        signal.signal(signal.SIGINT, self._stop_if_unwanted)
        Thread(target=self._listen, daemon=True).start()
        jobs = Jobs(self._cache)
        gc.freeze()
        while True:
            self._do(self._waiting.get(), jobs)
            self._send(None)
            self._cache.trim()
            if self._waiting.empty() or gc.get_count()[0] > _MAX_UNCOLLECTED:
                gc.collect()

    def _listen(self) -> NoReturn:
        latest = None
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                if (job := pickle.load(self._incoming)) is None:
                    self._unwanted = latest
                    interrupt_main()
                else:
                    self._waiting.put(latest := job)
        os._exit(0)  # The server is gone.

    def _stop_if_unwanted(self, _: int, frame: FrameType | None) -> None:
        is_importing = any("importlib" in each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
        if self._running is not None and self._running is self._unwanted and not is_importing:
            self._running = None
            raise _OutOfDate

    def _do(self, job: Job, jobs: Jobs) -> None:
        replies = jobs.replies(job)
        with suppress(_OutOfDate):
            while job is not self._unwanted:
                try:
                    self._running = job
                    reply = next(replies, None)
                    self._running = None
                except Exception as error:
                    self._running = None
                    traceback.print_exc(limit=-20)
                    reply = Failed(f"{type(error).__name__}: {error}")
                if reply is None:
                    return
                self._send(reply)

    def _send(self, reply: Reply | None) -> None:
        data = pickle.dumps(reply)
        try:
            self._outgoing.write(data)
            self._outgoing.flush()
        except OSError:
            os._exit(0)


def work() -> NoReturn:
    _Worker(*take_standard_streams()).run()
