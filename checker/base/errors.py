"""The one error that ends a command with exit status 2."""


class JudgeError(Exception):
    """The judge cannot do the job. The message is for the user and names the cause."""
