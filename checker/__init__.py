"""The judge: problem -> cases -> build -> run -> compare -> results -> reports."""

__version__ = "1.0.0"
