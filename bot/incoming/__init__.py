"""An interaction, from its arrival to its private reply."""
