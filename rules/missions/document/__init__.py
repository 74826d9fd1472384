"""Reading a mission's Markdown into its pages, characters, orders and props."""
