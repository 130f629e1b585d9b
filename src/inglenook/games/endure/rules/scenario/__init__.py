"""A night's disaster: optional rules, and Inglenook's own, that give a story an end."""
