"""DBLP: its SPARQL endpoint, pages saved from a browser, and the monthly dump."""
