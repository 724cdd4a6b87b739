"""The staff's work on a round: pairing, results and corrections."""
