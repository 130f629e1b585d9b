"""Random tables: the model, drawing, one reader per format, and the shipped tables."""
