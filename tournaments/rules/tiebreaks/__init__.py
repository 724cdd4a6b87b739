"""FIDE's individual tie-breaks (Handbook C.07). Numbers in docstrings and comments are its articles."""
