"""Builds a program and runs it under limits, through the C program in runner/."""
