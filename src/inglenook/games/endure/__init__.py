"""Endure."""
