"""Turns another judge's package into a problem's folder. Nothing else knows those formats."""
