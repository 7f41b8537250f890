"""Calls the submitted function. As on CodeSignal, what it prints is not its answer."""

import contextlib
import json
import runpy
import sys
from pathlib import Path

matrix, x, y = sys.stdin.read().rsplit(maxsplit=2)
with contextlib.redirect_stdout(sys.stderr):
    defined = runpy.run_path(str(Path(__file__).with_name("solution.py")))
    function = defined.get("solution") or defined.get("minesweeperClick")
    if not function:
        owner = defined["Solution"]()
        function = getattr(owner, "solution", None) or owner.minesweeperClick
    shown = function(json.loads(matrix), int(x), int(y))
print(json.dumps(shown, default=repr))
