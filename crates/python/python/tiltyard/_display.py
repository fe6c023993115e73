"""A job's progress and notes."""

import logging
import sys
import time

# A job that ends within so many seconds shows no progress.
QUIET_SECONDS = 1.0


class Display:
    """Keeps one line of progress on stderr, in a terminal or a notebook, and logs notes."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._shown = ""

    def progress(self, line: str) -> None:
        """Replace the line. An empty one clears it."""
        if line == self._shown or time.monotonic() - self._began < QUIET_SECONDS:
            return
        if "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty()):
            print(f"\r{line:<{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
            self._shown = line

    def note(self, message: str) -> None:
        """Log something that is no part of the result."""
        self.progress("")
        logging.getLogger("tiltyard").warning("%s", message)
