"""The least that is a rule system: the core of the protocol, one skill and one roll."""
