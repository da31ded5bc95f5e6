"""One module for each command. A module's `command` is found by itself."""
