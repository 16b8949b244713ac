"""Runs the command as `python -m graphresearcher.tui`."""

import sys

from .cli import main

sys.exit(main())
