"""Persistent Fantasy."""
