"""The shell around the rules: settings, storage, Discord and the command line."""

import rules  # noqa: F401 - it serves the import paths of earlier releases, for `bot` too
