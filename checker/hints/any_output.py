"""The patterns that need no knowledge of the problem. Every wrong output must show one."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from checker.base.records import MIB, Attempt
from checker.compare import compare
from checker.patterns import Pattern
from checker.problem.loading import Problem

NUMBER = re.compile(rb"[-+]?\d{1,40}(?:\.\d{1,40})?(?:[eE][-+]?\d{1,3})?")
WHOLE_NUMBER = re.compile(rb"-?\d{1,100}")
WRAP, LONG_LIMIT = 1 << 32, 1 << 63

Pair = tuple[bytes, bytes]  # a word of the answer, and the wrong word in its place


def general_pattern(problem: Problem, failures: Sequence[Attempt]) -> Pattern | None:
    if sum(len(failure.case.answer) + len(failure.stdout) for failure in failures) > 4 * MIB:
        return None
    words = [(failure.case.answer.split(), failure.stdout.split()) for failure in failures]
    if not words or any(len(want) != len(got) or want == got for want, got in words):
        return None
    differing = {pair for want, got in words for pair in zip(want, got, strict=True)}
    wrong = {pair for pair in differing if compare(problem.form, *pair)[0] != "AC"}
    # Zeros alone fit some rules by chance, and are what a program prints that works nothing out.
    is_telling = any(got.strip(b"-0.") for _, got in wrong)
    rule = next((rule for rule, fits in RULES.items() if is_telling and all(map(fits, wrong))), "")
    detail = ""
    if not (rule or problem.checker):  # with a checker, the answer may be one of many
        if all(sorted(want) == sorted(got) for want, got in words):
            is_reversed = all(want == got[::-1] for want, got in words)
            order = "reverse" if is_reversed else "another"
            rule = f"The output has the right words or numbers, in {order} order."
        elif error := _common_error(wrong):
            rule = "Every wrong number is off by the same amount."
            detail = f"Each is {abs(error):f} too {'large' if error > 0 else 'small'}. "
    if failures[1:]:
        detail += f"Seen in all {len(failures)} wrong outputs."
    examples = dict.fromkeys(failure.case.name for failure in failures)
    return Pattern(rule, detail.strip(), examples) if rule else None


def _has_other_case(pair: Pair) -> bool:
    want, got = (word.decode(errors="surrogateescape").casefold() for word in pair)
    return want == got


def _has_overflowed(pair: Pair) -> bool:
    if not all(map(WHOLE_NUMBER.fullmatch, pair)):
        return False
    want, got = map(int, pair)
    return want != got and (want - got) % WRAP == 0


def _needs_only_64_bits(pair: Pair) -> bool:
    return _has_overflowed(pair) and -LONG_LIMIT <= int(pair[0]) < LONG_LIMIT


def _has_fewer_decimals(pair: Pair) -> bool:
    """Return whether the answer, rounded to the digits that were printed, is what was printed."""
    if not (numbers := _numbers(pair)):
        return False
    want, got = numbers
    last_wanted, last_printed = (int(number.as_tuple().exponent) for number in numbers)
    has_point = b"." in pair[1]  # a whole number may come from a whole division
    is_shorter = has_point and last_wanted < min(last_printed, 0)
    return is_shorter and 2 * abs(want - got) <= Decimal(10) ** last_printed


def _common_error(wrong: set[Pair]) -> Decimal | None:
    """Return the amount by which each number is off. One number alone would show nothing."""
    pairs = list(map(_numbers, wrong))
    errors = {pair and pair[1] - pair[0] for pair in pairs}
    error = errors.pop() if len(errors) == 1 and len(set(pairs)) > 1 else None
    return error or None


def _numbers(pair: Pair) -> tuple[Decimal, Decimal] | None:
    if not all(map(NUMBER.fullmatch, pair)):
        return None
    return Decimal(pair[0].decode()), Decimal(pair[1].decode())


# The first rule that every wrong word fits is told.
RULES: dict[str, Callable[[Pair], bool]] = {
    "The output is right but for its capital and small letters.": _has_other_case,
    "The numbers are right but for overflow in 32 bits: each wrong one is off by a multiple of "
    "2^32. Work them out in 64 bits, as with long long in C and C++, or long in Java.": (
        _needs_only_64_bits
    ),
    "The numbers are right but for overflow: each wrong one is off by a multiple of 2^32. Some "
    "answers are too large even for long long in C and C++, or long in Java.": _has_overflowed,
    "The numbers have too few decimals: each wrong one is the answer, rounded.": (
        _has_fewer_decimals
    ),
}
