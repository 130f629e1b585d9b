"""What players see and can do, said once as data, for every door to draw."""
