"""What both games share: seats, sessions, the journal, undo, notes and draws. Pure."""
