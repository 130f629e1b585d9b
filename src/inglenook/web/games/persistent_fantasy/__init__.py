"""Persistent Fantasy's screens."""
