"""What one viewer is shown of a table, and what they can do."""
