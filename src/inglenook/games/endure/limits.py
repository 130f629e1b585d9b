"""Endure's own limits."""

POOL_POINTS = 1_000  # Points in a pool
POOL_DICE = 500  # Dice in a test
TARGET = 100  # A test's target
ONE_OFF_DICE = 5  # One-off dice for help, or for hindrance
OBSTACLES_IN_TEST = 20  # Obstacles in a test
OPEN_TESTS = 200  # Open tests
SHEET_ROWS = 50  # Skills, goals, items or wounds on a sheet
STASH = 500  # Items in the stash
CHARACTERS = 1_000  # Survivors, or kept obstacles
RESTS = 12  # Preset rests
PACKS = 10  # A table's own genre packs
PACK_CHARACTERS = 100_000  # Characters in a pack or a scenario
PACK_ROWS = 200  # Rows in one list of a pack
STAGES = 8  # Stages of a scenario, or steps of its clock
SCENE_LENGTH = 1_000  # Characters in a scene
YARDSTICK_STATES = 5_000_000  # States in the lab's exact yardstick
