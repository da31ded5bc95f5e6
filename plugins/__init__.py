"""The built-in plugins. They use the public API alone, as an outsider's would."""
