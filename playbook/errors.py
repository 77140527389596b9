"""The framework's exceptions."""


class PlaybookError(Exception):
    """Bad input or a refused request. The command line prints the message alone, so it must name the cause."""


class PlanError(Exception):
    """A plan or its tree broke a rule: a score that is no number, two body commands in a cycle, and the like."""


class Overrun(BaseException):
    """Raised into a player's code when it has run for too long. `except Exception` in a plan cannot swallow it."""
