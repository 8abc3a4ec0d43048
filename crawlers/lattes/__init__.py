"""Lattes CVs, read from exported XML or from the public page saved as HTML."""
