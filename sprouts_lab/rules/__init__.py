"""From YAML to one flat, frozen Ruleset or Surface."""
