"""The limits that the judge inherits from its shell, as `ulimit` sets them.

A process may raise a soft limit as far as the hard one, and the judge does. So only hard limits
can stand between a program and what its problem grants.
"""

import contextlib
import sys
from typing import NamedTuple

from checker.base.records import MIB

if sys.platform != "win32":
    import resource

UNLIMITED = float("inf")


class Limit(NamedTuple):
    flag: str  # of ulimit
    constant: str  # its name in the resource module
    of_what: str
    unit: int = 1  # of the figure that ulimit takes
    usual: float = UNLIMITED  # a limit that is at least this large is not worth a mention

    @property
    def hard(self) -> float:
        if sys.platform == "win32":
            return UNLIMITED
        value = resource.getrlimit(getattr(resource, self.constant))[1]
        return UNLIMITED if value == resource.RLIM_INFINITY else value

    def __str__(self) -> str:
        return f"the limit on {self.of_what} (ulimit {self.flag} {self.hard // self.unit:.0f})"


ADDRESS_SPACE = Limit("-v", "RLIMIT_AS", "address space", 1024)
DATA = Limit("-d", "RLIMIT_DATA", "data", 1024)
STACK = Limit("-s", "RLIMIT_STACK", "the stack", 1024, usual=8 * MIB)
CPU_TIME = Limit("-t", "RLIMIT_CPU", "CPU time")
FILE_SIZE = Limit("-f", "RLIMIT_FSIZE", "a file's size", 1024)
PROCESSES = Limit("-u", "RLIMIT_NPROC", "processes", usual=1024)
OPEN_FILES = Limit("-n", "RLIMIT_NOFILE", "open files", usual=1024)
LIMITS = (ADDRESS_SPACE, DATA, STACK, CPU_TIME, FILE_SIZE, PROCESSES, OPEN_FILES)


def lift_soft_limits() -> None:
    """Raise the soft limits of the judge, and so of all that it starts, as far as is needed."""
    if sys.platform == "win32":
        return
    for limit in LIMITS:
        number = getattr(resource, limit.constant)
        soft, hard = resource.getrlimit(number)
        wanted = hard
        if limit in (STACK, OPEN_FILES):  # a huge one would be costly, and the runner sets its own
            wanted = int(min(limit.usual, limit.hard))
        if soft != resource.RLIM_INFINITY and (wanted == hard or wanted > soft):
            with contextlib.suppress(OSError, ValueError):  # macOS has ceilings of its own
                resource.setrlimit(number, (wanted, hard))


def with_unusual_limits(message: str) -> str:
    """Add to an error's message the inherited limits that may be its cause."""
    unusual = [str(limit) for limit in LIMITS if limit.hard < limit.usual]
    if not unusual or "(ulimit -" in message:
        return message
    return f"{message}. The cause may be {' or '.join(unusual)}"
