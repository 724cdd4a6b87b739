"""From the games in a file of any kind to the matches of a team event."""
