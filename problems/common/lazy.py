"""Names a function without importing its module, so that running the samples starts quickly."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any


def lazy(module: str, function: str, *first: object) -> Callable[..., Any]:
    """Return the function, with its `first` arguments filled in. Its first call imports it."""
    return lambda *rest: getattr(importlib.import_module(module), function)(*first, *rest)
