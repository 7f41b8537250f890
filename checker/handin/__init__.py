"""Goes from a file, a folder or a zip to one program. program.py is where every command starts."""
