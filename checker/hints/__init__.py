"""Works out why a program fails. find.py has the list of finders, which ask the other modules."""
