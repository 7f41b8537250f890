"""The judge. docs/architecture.md says what each folder does, and in which order."""

__version__ = "2.0.0"
