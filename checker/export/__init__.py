"""Writes a problem for another judge, or as a handout for students."""
