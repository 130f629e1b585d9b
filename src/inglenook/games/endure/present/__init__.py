"""What players see of Endure and can do in it, as data for every door."""
