"""Every failure that a user can cause, each with its JSON code and exit status."""

EXIT_ATTENTION = 1
EXIT_USAGE = 2
EXIT_INPUT = 3


class SheetscanError(Exception):
    """Base of all expected failures; the message is fit to show to a user."""

    code = "unreadable"
    exit_status = EXIT_INPUT


class NotFoundError(SheetscanError):
    code = "not-found"


class UnreadableError(SheetscanError):
    code = "unreadable"


class FolderError(UnreadableError):
    """A folder was given where a picture is needed."""


class CrashError(UnreadableError):
    """Reading failed for a reason that may lie with the machine, so a rerun tries again."""


class TooLargeError(SheetscanError):
    code = "too-large"


class NoSheetError(SheetscanError):
    code = "no-sheet"


class OutputError(SheetscanError):
    """A result could not be written."""

    code = "unwritable"


class UsageError(SheetscanError, ValueError):
    """An argument makes no sense: an unknown variant, box id or template field, say."""

    code = "usage"
    exit_status = EXIT_USAGE
