"""Pure mathematics on arrays. No I/O."""
