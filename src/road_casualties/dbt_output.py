"""Reduces dbt's console output for a user's error to one message. The log file keeps everything."""

import re
from typing import Any

from dbt_common.events.event_manager_client import get_event_manager

# dbt passes errors on as text, so the exception's name identifies them. The macros use it too.
USER_ERROR = re.compile(r"\bUserError: (.*?)\s*(?:^\s*> in |\Z)", re.DOTALL | re.MULTILINE)
OUT_OF_MEMORY = re.compile(r"Out of Memory Error|OutOfMemoryException|MemoryError")
OUT_OF_MEMORY_MESSAGE = (
    "The build ran out of memory. Raise ROAD_CASUALTIES_MEMORY (such as 8GB), lower "
    "ROAD_CASUALTIES_THREADS, or free some disk space beside the database."
)
SKIP_EVENTS = {"SkippingDetails", "LogSkipBecauseError"}
ERROR_EVENTS = {"RunResultError", "MainEncounteredError", "GenericExceptionOnRun"}


def extract_user_message(error_text: str) -> str | None:
    """Return the user's message within one of dbt's errors, or None for any other error."""
    if match := USER_ERROR.search(error_text):
        return re.sub(r"\n +", "\n", match[1])
    return OUT_OF_MEMORY_MESSAGE if OUT_OF_MEMORY.search(error_text) else None


class ConsoleFilter:
    """Wraps the filter of dbt's console logger."""

    def __init__(self, logger: Any) -> None:
        self.wrapped_filter, self.write_line = logger.filter, logger.write_line
        self.shown_messages: set[str] = set()
        self.has_false_errors = False

    def __call__(self, event: Any) -> bool:
        name = event.info.name
        # dbt counts a model as an error when its ephemeral parent was only skipped.
        self.has_false_errors |= name == "LogSkipBecauseError"
        if self.has_false_errors and name == "EndOfRunSummary":
            return False
        if name in SKIP_EVENTS or not self.wrapped_filter(event):
            return False
        if name == "RunResultError" and "in referenced ephemeral model" in event.info.msg:
            return False
        if name in ("MainStackTrace", "SQLCompiledPath"):
            return not self.shown_messages
        message = extract_user_message(event.info.msg) if name in ERROR_EVENTS else None
        if message is None:
            return True
        if message not in self.shown_messages:
            self.shown_messages.add(message)
            shortened = type(event)()
            shortened.CopyFrom(event)
            shortened.info.msg = message
            self.write_line(shortened)
        return False


def install_console_filter() -> None:
    for logger in get_event_manager().loggers:
        if logger.name == "stdout_log" and not isinstance(logger.filter, ConsoleFilter):
            logger.filter = ConsoleFilter(logger)
