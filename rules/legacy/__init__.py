"""What is kept only because a release offered it. Nothing that is live imports from here."""
