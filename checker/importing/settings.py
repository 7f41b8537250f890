"""Lists the settings of a Kattis package that the import understands. Any other is refused."""

import configparser
from collections.abc import Collection
from dataclasses import dataclass, field

from checker.base.errors import JudgeError
from checker.importing.package import Package, Refusal, number
from checker.importing.yaml import Map

# In each list, the keys before the bar are carried over, or checked. Those after it cannot change
# a verdict or a mark.
PROBLEM_KEYS = """
    problem_format_version type validation validator_flags name author credits source source_url
    license rights_owner languages constants grading.objective scoring.objective limits.memory
    limits.output limits.code limits.time_limit limits.time_resolution limits.time_multiplier
    limits.time_multipliers.ac_to_time_limit
  | uuid version keywords embargo_until allow_file_writing grading.show_test_data_groups
    grading.range scoring.show_test_data_groups limits.time_safety_margin
    limits.time_multipliers.time_limit_to_tle limits.compilation_time limits.compilation_memory
    limits.validation_time limits.validation_memory limits.validation_output
"""
DOMJUDGE_KEYS = """
    name timelimit special_run special_compare
  | probid externalid short-name color points allow_submit allow_judge
"""
CASE_KEYS = """
    args output_validator_args output_validator_flags
  | input_validator_args input_validator_flags input_visualizer_args output_visualizer_args
    full_feedback hint description
"""
LEGACY_GROUP_KEYS = "grading grader_flags accept_score reject_score on_reject | range"
CURRENT_GROUP_KEYS = """
    max_score score_aggregation require_pass
    scoring.score scoring.aggregation scoring.require_pass scoring.require-pass
"""


@dataclass(frozen=True)
class Settings:
    """One file's settings. A key inside another is named as in `limits.memory`."""

    path: str = ""
    values: Map = field(default_factory=dict)

    def get(self, *keys: str) -> object:
        """Return the value of the first of these keys that has one."""
        for key in keys:
            value: object = self.values
            for part in key.split("."):
                value = value.get(part) if isinstance(value, dict) else None
            if value is not None:
                return value
        return None

    def words(self, *keys: str) -> list[str]:
        """Return a text's words, or a list's items."""
        value = self.get(*keys) or []
        if isinstance(value, str):
            return value.split()
        if isinstance(value, list) and all(str(item).split() == [item] for item in value):
            return value
        raise Refusal(f"{self.path} must give {keys[0]} as words, with none empty or with a blank")

    def number(self, *keys: str, least: float = 0.001) -> float | None:
        return number(str(self.get(*keys) or ""), f"{keys[0]} in {self.path}", least)

    def names(self, *keys: str) -> str:
        """Return a text, a person or a source, or a list of them, as one line."""
        value = self.get(*keys)
        items = value if isinstance(value, list) else [value]
        names = (item.get("name") if isinstance(item, dict) else item for item in items)
        return ", ".join(name for name in names if isinstance(name, str))

    def allow_only(self, keys: str) -> None:
        if key := _first_unknown(self.values, set(keys.split()) - {"|"}, ""):
            raise Refusal(f"{self.path} sets '{key}', which the import does not understand")


def domjudge_settings(package: Package) -> Settings:
    path = "domjudge-problem.ini"
    parser = configparser.RawConfigParser(inline_comment_prefixes=";")
    try:
        parser.read_file(["[DEFAULT]", *map(str.strip, package.text(path).split("\n"))])
    except configparser.Error:
        raise JudgeError(f"{path} must give each key once, as 'key = value'") from None
    values = {key: text.strip("'\"") or None for key, text in parser.defaults().items()}
    return Settings(path, values | dict.fromkeys(f"[{name}]" for name in parser.sections()))


def _first_unknown(values: Map, known: Collection[str], prefix: str) -> str:
    for key, value in values.items():
        name = prefix + key
        if "." not in key and name in known:
            continue
        has_known_keys = any(other.startswith(f"{name}.") for other in known)
        if not (has_known_keys and isinstance(value or {}, dict)):
            return name
        if inner := _first_unknown(value or {}, known, f"{name}."):
            return inner
    return ""
