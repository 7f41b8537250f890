"""Shows the results of one program: in the terminal, as JSON or JUnit, or as a page."""
