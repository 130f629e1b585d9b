"""What there is: notes, pictures, what is prepared, and the oracle that deals it."""
