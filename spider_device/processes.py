"""What the game's own child processes share."""

import signal
import sys
from contextlib import suppress

# From linux/prctl.h.
_PR_SET_PDEATHSIG = 1


def die_with_the_parent() -> None:
    """Have Linux kill this process when the thread that started it ends. Elsewhere, do nothing.

    A process that is stopped, or stuck in a device, never notices that its pipe has closed.
    """
    if sys.platform == "linux":
        # A Python may be built without it.
        with suppress(ImportError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
