"""Odds in the browser: the calculator, and the odds of a conflict at the table."""
