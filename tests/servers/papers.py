"""Small made-up corpora for tests, on two subjects that share no words."""

from datetime import date, timedelta

SUBJECTS = {
    "bees": "pollinator foraging meadow nectar hive orchard pollen swarm",
    "ranking": "recommender ranking feedback retrieval click relevance query catalogue",
}


def papers_on(subject, count, last_day=None):
    """One paper a day, oldest first."""
    terms = SUBJECTS[subject].split()
    last_day = last_day or date.today() - timedelta(days=30)
    for number in range(count):
        day = last_day - timedelta(days=count - 1 - number)
        chosen = [terms[(number + step) % len(terms)] for step in range(6)]
        yield {
            "title": f"{' '.join(chosen[:3]).capitalize()} {subject}{day:%Y%m%d}",
            "abstract": " ".join(chosen),
            "authors": [f"Inês {subject.title()}", f"Tomas {terms[number % 3].title()}"],
            "venue": f"Journal of {subject.title()}",
            "date": day,
            "doi": f"10.5555/{subject}.{day:%Y%m%d}",
            "citations": number,
        }
