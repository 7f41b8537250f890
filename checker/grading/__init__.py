"""Grades a class: handed-in files -> students -> rows -> the results folder."""
