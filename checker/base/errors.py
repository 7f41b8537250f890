"""The error that ends a command with exit status 2, and the one that is a verdict."""


class JudgeError(Exception):
    """The judge cannot do the job. The message is for the user and names the cause."""


class CompileError(Exception):
    """The submission's fault. The message is the compiler's."""
