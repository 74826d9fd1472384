"""What every other part uses: stored values, limits, and the shapes of an action and a reply."""
