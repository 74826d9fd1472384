"""The first release's short drafts. Nothing makes one now, but stored games hold them."""
