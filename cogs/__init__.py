"""Commands and buttons. Each declares its options, builds an action and hands it over."""
