"""The worker's entry point. Its standard input and output are the pipes to the app."""

import os
import signal
import sys
import traceback

_NICENESS = 10  # The local models use every core, and the screen must still get one at once.

if sys.platform != "win32":
    os.nice(_NICENESS)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # It ends with the app, and cleans up first.
signal.signal(signal.SIGINT, signal.SIG_IGN)  # The app decides what an interrupt does.

# Keep the pipes from libraries and plugins, which may print or read.
incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

from .serving import serve  # noqa: E402  Threads that an import starts inherit the niceness.

status = 1
try:
    serve(incoming, outgoing)
    status = 0
except BaseException:
    traceback.print_exc()
finally:
    os._exit(status)  # A normal exit would wait for threads that are still computing.
