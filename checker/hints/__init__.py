"""Works out why a program fails. find.py asks each of the other modules in turn."""
