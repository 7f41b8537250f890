"""Writes a problem in the form that another judge reads."""
