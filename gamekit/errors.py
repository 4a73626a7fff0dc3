"""The error of a command or a form."""


class UserError(Exception):
    """A command cannot go on. The message says why, and is shown without a traceback."""
