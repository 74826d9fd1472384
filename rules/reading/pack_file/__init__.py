"""A pack as TOML that a GM can edit."""
