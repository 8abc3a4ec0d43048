"""What the keys do: ask what is needed, then call a use case."""
