"""Measures one program's wall seconds and peak megabytes: `measure.py REPORT PROGRAM ARGUMENT...`."""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as report:
    print(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), file=report)
sys.exit(os.waitstatus_to_exitcode(status))
