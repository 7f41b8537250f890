"""Grades a class: download -> students -> decisions -> rows -> files, in assignment.py."""
