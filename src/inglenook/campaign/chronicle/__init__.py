"""The campaign as something to read: sessions, characters and notes, for one viewer."""
