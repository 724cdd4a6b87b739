"""What only a team event needs: teams and rosters, line-ups, matches, and what captains hand in."""
