"""An offline bridge from academic Portuguese to the English of the library."""
