"""The exceptions. Each prints as the command line prints its error."""


class Error(Exception):
    """Something that tiltyard could not do."""


class GameError(Error):
    """The game or a team has errors, or a battle cannot end. The command line exits 1."""


class RequestError(Error, ValueError):
    """An argument is wrong, or a file cannot be read or written. The command line exits 2."""
