"""`python -m checker` is the `minejudge` command."""

import sys

from checker.cli import main

sys.exit(main())
