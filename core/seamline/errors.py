"""The one exception that Seamline raises for input it cannot use."""


class SeamlineError(Exception):
    """The job cannot be done. The message names the file, the line, the cause and the way out."""


class UnreadableTextError(SeamlineError):
    """A file's bytes are not text in the expected encoding."""
