"""The knockout: its bracket, and matches that go on until they have a winner."""
