"""The gradebook that the teacher exported from their site. Start at book.py."""
