"""Why the engine says no."""


class Refusal(Exception):
    """Nothing happened. `code` is for programs and `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


class Illegal(Refusal):
    """A well-formed action that the rules forbid now."""


class Malformed(Refusal):
    """Data that does not have the shape of an action, a field or a record."""

    def __init__(self, message: str) -> None:
        super().__init__("malformed", message)
        self.args = (message,)
