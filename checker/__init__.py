"""The judge. docs/architecture.md says what each folder does, and in which order."""

from checker.released import keep_old_paths

__version__ = "1.2.0"

keep_old_paths()
