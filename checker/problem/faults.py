"""What the readers of a problem's folder do about a fault in it.

Each takes a function `complain`. Most commands stop at the first fault. `verify` gives one that
keeps a list, so a reader goes on after a complaint as well as it can.
"""

import contextlib
from collections.abc import Callable, Iterator

from checker.base.errors import JudgeError

Complain = Callable[[str], None]


def refuse(fault: str) -> None:
    raise JudgeError(fault)


@contextlib.contextmanager
def errors_to(complain: Complain) -> Iterator[None]:
    """Turn an error in the block into a complaint, after which the block's rest is skipped."""
    try:
        yield
    except JudgeError as error:
        complain(str(error))
