"""Word files, web pages and PDFs, turned into a mission's Markdown in a child process.

Each converter has a `convert` that returns a `Bundle` or raises `Refusal`. It writes words with
`plain_text.escaped` and pictures with an `album.Album`, and never marks anything for players.
"""
