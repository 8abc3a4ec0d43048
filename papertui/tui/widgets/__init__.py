"""Building blocks that know nothing about papers."""
