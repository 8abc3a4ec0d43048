"""Optional embeddings from a small sentence model, mixed into the default ranking."""
