"""The refusal of a file that is none of the formats."""

from ..errors import SourceError


class UnknownFormatError(SourceError):
    """Alone, such a file is refused. In a zip, beside files that can be read, it is skipped."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or "not a format that papertui reads. It takes BibTeX, RIS, CSL-JSON, JSON Lines,"
            " a table with a title column, and Lattes, DBLP, OpenAlex or arXiv files."
        )
