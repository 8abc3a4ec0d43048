"""OpenAlex: abstracts, citation counts and the citation graph."""
