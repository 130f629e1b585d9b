"""Each game's templates and static files, in a folder named by its id."""
