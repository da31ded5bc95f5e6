"""The command line: parse, call the API, show.

Modules here import the library inside their functions, so that `--help` stays quick.
"""
