"""The other screens. Escape leaves each."""
