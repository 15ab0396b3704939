"""The commands: the only place that wires the parts together."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from spider_device.cli.arguments import parse
from spider_device.errors import UserError, log


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = parse(sys.argv[1:] if argv is None else list(argv))
        # Each command imports only what it needs, which keeps start-up short.
        module = import_module(f"spider_device.cli.{args.module}")
        status: int | None = getattr(module, args.command)(args)
        sys.stdout.flush()
    except UserError as error:
        log(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone. Python would complain again as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status or 0
