"""The standard streams, taken over for messages."""

import os
import sys
from typing import BinaryIO


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, which nothing else can reach afterwards.

    A stray `print` would break a message. And on Windows, loading a library waits while a thread reads standard input.
    """
    incoming, outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    with open(os.devnull, "r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(sys.stderr.fileno() if sys.stderr else nothing.fileno(), 1)
    return incoming, outgoing
