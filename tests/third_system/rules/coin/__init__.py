"""The least that is a rule system: the core of the protocol, and one roll."""
