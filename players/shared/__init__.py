"""What all three apps use: messages and refusals, tables, access and file plumbing."""
