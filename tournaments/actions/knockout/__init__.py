"""What only a knockout needs: its matches grow and shrink, and its rounds rest on each other."""
