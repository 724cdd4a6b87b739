"""The pages on which staff and captains run a team event."""
