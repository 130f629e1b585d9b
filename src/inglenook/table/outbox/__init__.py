"""The messages that an action sets off. They are saved with it, and `delivery` sends them."""
