"""Who is in a download, and which files are theirs. Start at students.py."""
