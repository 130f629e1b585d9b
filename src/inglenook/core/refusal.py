"""The one way that bad input and illegal moves are turned down."""


class Refusal(Exception):
    """Nothing has changed. `code` is stable, `message` is a sentence for the player."""

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(code, message, field)
        self.code = code
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return self.message


class Forbidden(Refusal):
    """The move may be legal, but it is somebody else's to make."""


class Missing(Refusal):
    """What was asked for does not exist, or not for this viewer."""


class Unavailable(Refusal):
    """The host cannot save just now. The same command may be sent again."""
