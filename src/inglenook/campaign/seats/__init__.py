"""Who is at the table: seats and roles, the ways in, secrets and safety."""
