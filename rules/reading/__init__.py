"""Understanding what people type and upload. Nothing here knows of a game in play."""
