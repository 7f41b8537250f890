"""The ADVICE of the two problems that have a flood."""

EACH_CELL_ONCE = (
    "A board of the typical group takes little time and memory if each cell is handled once. "
    "Check that no cell can be put in a queue or a stack again and again: mark it as you add it."
)
FLOOD_ADVICE = {("typical", "TLE"): EACH_CELL_ONCE, ("typical", "MLE"): EACH_CELL_ONCE}
