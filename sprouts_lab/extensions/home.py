"""Where the user's own things are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The user's folder of rulesets, surfaces and cached results. It may not exist yet."""
    chosen = os.environ.get("SPROUTS_LAB_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("sprouts-lab")
