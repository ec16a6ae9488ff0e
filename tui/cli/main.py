"""Where the program starts."""

import errno
import gc
import io
import os
import sys

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.terminal.environment import configure_textual, skip_plotext_manual
from bayes_arcade.tui.text.output import print_lines


def main() -> None:
    """Run the command line. Bad input ends it with a message and status 2."""
    # The maths is small, and BLAS threads would only take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    configure_textual()
    skip_plotext_manual()
    # Collecting during the imports only slows them. Whatever runs for long turns it back on.
    gc.disable()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run()
    except InputError as error:
        print_lines([f"bayes-arcade: {error}"], err=True)
        sys.exit(2)
    finally:
        gc.freeze()  # which also spares the exit a collection
        gc.enable()


def _run() -> None:
    try:
        try:
            _dispatch()
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE):
            raise
        # Or Python would try the output again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            sys.exit(1)
        raise InputError(f"cannot write the output ({error.strerror})") from None


def _dispatch() -> None:
    # With nothing to parse, the home screen need not wait for the parser to be imported.
    if len(sys.argv) == 1 and "_BAYES_ARCADE_COMPLETE" not in os.environ:
        from bayes_arcade.tui.cli.launch import Display
        from bayes_arcade.tui.routes import Place

        sys.exit(Display().show(lambda _: Place.HOME))
    from bayes_arcade.tui.cli.commands import arcade

    arcade(prog_name="bayes-arcade")
