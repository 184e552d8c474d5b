"""The error that users see as one short message, with no traceback."""


class UserError(Exception):
    """A fault in an input, a setting or an option.

    The message names the cause and the remedy, and never holds a value from a record. Raise it
    from a command, a dbt Python model or anything that they call. In SQL and Jinja, use the macros
    `user_error` and `raise_user_error`.
    """
