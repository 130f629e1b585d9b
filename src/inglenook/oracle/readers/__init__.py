"""One small reader for each format. `files.read_tables` picks among them."""
