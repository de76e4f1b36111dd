"""Where the log goes, in the command and in its worker processes. The library sets none up."""

import logging

_LOGGER = logging.getLogger("sheetscan")


def set_up_log(verbose: bool) -> None:
    """Warnings of decoders about odd files are no news to a user, so they are only logged."""
    logging.captureWarnings(True)
    if verbose and not is_verbose():
        handler = logging.StreamHandler()
        form = "%(asctime)s.%(msecs)03d %(process)d %(name)s: %(message)s"
        handler.setFormatter(logging.Formatter(form, "%H:%M:%S"))
        for logger in (_LOGGER, logging.getLogger("py.warnings")):
            logger.addHandler(handler)
            logger.setLevel(logging.DEBUG)


def is_verbose() -> bool:
    return _LOGGER.level == logging.DEBUG
