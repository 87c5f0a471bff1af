"""Runs a command with `--watch`."""

import queue
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

from support.sets import header, road

SOURCE = header() + 'spriteset(s, "GFX/new.png") { [0, 0, 8, 8, 0, 0] }' + road("name: string(STR_A);", "gui: s;")


@contextmanager
def watching(*arguments):
    """Yields a function that waits for the next build, and returns all that it printed."""
    command = [sys.executable, "-m", "nfogen", *arguments, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        lines = queue.Queue()
        threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()

        def next_build():
            printed = ""
            while "Watching for changes" not in printed:
                printed += lines.get(timeout=60)
            return printed

        try:
            yield next_build
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()
