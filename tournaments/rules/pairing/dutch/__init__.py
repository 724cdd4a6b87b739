"""FIDE's Dutch system (C.04.3), in the edition in force from 1 February 2026."""
