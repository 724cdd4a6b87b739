"""FIDE's Swiss for teams (C.04.6) and double Swiss (C.04.5), in the editions in force from 1 February 2026.

They are one procedure: each scoregroup pulls up those it needs from below, and nobody floats down. Articles and
criteria are cited as C.04.6 numbers them.
"""
