"""What players see of a team event, where it differs from an individual one."""
