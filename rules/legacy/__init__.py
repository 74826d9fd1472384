"""What is kept only because a release offered it. No rule imports from here."""
