"""Loads a problem's folder: its statement, its code, its cases and its known mistakes."""
