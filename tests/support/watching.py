"""Runs a command with `--watch`."""

import os
import queue
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

from support.sets import header, road

SOURCE = header() + 'spriteset(s, "GFX/new.png") { [0, 0, 8, 8, 0, 0] }' + road("name: string(STR_A);", "gui: s;")
# Windows sends Ctrl+C only to a whole console, pytest included. So the command raises it once its input ends.
_FOR_WINDOWS = """if True:
    import os, signal, threading
    from nfogen.cli import main
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # Loading a DLL hangs while standard input is being read.
    threading.Thread(target=lambda: (os.read(pipe, 1), signal.raise_signal(signal.SIGINT)), daemon=True).start()
    main()
"""


@contextmanager
def watching(*arguments):
    """Yields a function that waits for the next build, and returns all that it printed."""
    program = ["-c", _FOR_WINDOWS] if os.name == "nt" else ["-m", "nfogen"]
    command, pipe = [sys.executable, *program, *arguments, "--watch"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True) as process:
        lines = queue.Queue()
        threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()

        def next_build():
            printed = ""
            while "Watching for changes" not in printed:
                printed += lines.get(timeout=60)
            return printed

        try:
            yield next_build
            if os.name == "nt":
                process.stdin.close()
            else:
                process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()
