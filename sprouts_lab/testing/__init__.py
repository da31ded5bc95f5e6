"""The conformance suite: what every ruleset and plugin must satisfy, built-in ones too.

It plays seeded random games, so it can show that a plugin is wrong, and never that it is right.
"""

from sprouts_lab.testing.failures import ConformanceError
from sprouts_lab.testing.plugins import check_plugin
from sprouts_lab.testing.rulesets import check_ruleset

__all__ = ["ConformanceError", "check_plugin", "check_ruleset"]
