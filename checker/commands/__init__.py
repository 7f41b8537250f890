"""A module for each command.

Its `declare` adds the command's arguments to a parser. Its `run` takes the parsed arguments and
returns the exit status.
"""
