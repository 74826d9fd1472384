"""Content and house values, as TOML that a GM can edit."""
