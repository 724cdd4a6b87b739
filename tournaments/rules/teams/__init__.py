"""Team events: their rules, teams and matches, and the table in which the teams are the competitors."""
