import pytest

from papertui.model.surveys import is_survey

SURVEYS = [
    "A Survey of Recommender Systems",
    "A SURVEY ON GRAPH KERNELS.",
    "Fairness in Ranking: A Systematic Review",
    "Fairness in Ranking - a Multi-Aspect Survey",
    "Fairness in Ranking -- A Survey and New Perspectives",
    "What Is a Topic? A Short, Critical Overview",
    "Query Expansion (Survey)",
    "Query Expansion: A Review Study",
    "Systematic Literature Review of Test Smells",
    "A Taxonomy and Survey of Schedulers",
    "Test Smells: A Systematic Mapping Study",
    "A Survey of Peer Review Automation",
    "Modern Code Review: A Survey",
    "A Survey of User Modelling",
    "Recent Advances in Sparse Retrieval",
    "Link Prediction: The State of the Art",
    "Topic Models: Methods, Challenges, and Future Directions",
    "SoK: Private Recommendation",
    "A Tutorial on Kalman Filters",
    "Sistemas de recomendação: uma revisão sistemática",
    "Uma Revisao Sistematica sobre Evasão Escolar",
    "Um mapeamento sistemático de jogos educativos",
    "Evasão escolar: uma revisão",
    "Aprendizaje automático: una revisión de la literatura",
    "Estado del arte de la minería de textos",
]

OTHERS = [
    "",
    "Attention in Sparse Retrieval",
    "Summarising Product Reviews",
    "Review Helpfulness Prediction",
    "Review-Based Recommendation",
    "A Review Dataset for Aspect Mining",
    "A Multi-View Preview Controller",
    "Bias in Peer Review",
    "Open Access and Peer Review",
    "A Peer Review of Peer Reviewers",
    "Modern Code Review: A Case Study",
    "A Tool for Code Review",
    "Book Review: Information Retrieval",
    "Screening Abstracts for Systematic Reviews",
    "A Framework for Literature Review Generation",
    "Remote Work: A Survey of 400 Software Developers",
    "Remote Work: An Online Survey",
    "Remote Work: A Questionnaire Survey of Habits",
    "Imputing Missing Survey Responses",
    "Quasars in the Sloan Digital Sky Survey",
    "A Deep Radio Survey of the Southern Sky",
    "Survey Propagation for Satisfiability",
    "Overview of the TREC 2019 Deep Learning Track",
    "A State-of-the-Art Parser for Basque",
    "ReVision: Editing Videos with Text",
    "Revisão de código em equipes distribuídas",
    "Uma revisão por pares mais justa",
    "Uma ferramenta de apoio à revisão sistemática",
    "Revisión de creencias en agentes",
]


@pytest.mark.parametrize("title", SURVEYS)
def test_a_title_that_announces_a_survey(title):
    assert is_survey(title)


@pytest.mark.parametrize("title", OTHERS)
def test_a_title_that_does_not(title):
    assert not is_survey(title)
