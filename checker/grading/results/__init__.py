"""The folder of results, and what goes into each of its files. Start at folder.py."""
