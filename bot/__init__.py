"""The shell around the rules: settings, storage, Discord and the command line."""
