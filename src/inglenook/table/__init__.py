"""The one path of an action: decide, commit, notify."""
