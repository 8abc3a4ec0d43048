import unicodedata
from collections import Counter
from itertools import pairwise

import pytest

from papertui.portuguese import glossary
from papertui.portuguese.bridge import is_portuguese, to_english


class Library:
    def __init__(self, *titles):
        self.counts = Counter()
        for words in map(str.split, titles):
            self.counts.update({*words, *map(" ".join, pairwise(words))})

    def frequency(self, phrase):
        return self.counts[phrase]

    def starting_with(self, prefix):
        return [word for word in self.counts if word.startswith(prefix) and " " not in word]


LIBRARY = Library(
    "automatic object detection",
    "information retrieval",
    "disaster recovery",
    "stochastic optimization",
    "photosynthesis",
    "resampling",
    "otimizacao estocastica",
)


@pytest.mark.parametrize(
    ("portuguese", "english"),
    [
        ("Redes neurais profundas", "deep neural networks"),
        ("REDES NEURAIS PROFUNDAS", "deep neural networks"),
        ("sistemas de recomendação", "recommender systems"),
        ("sistemas de recomendacao", "recommender systems"),
        (unicodedata.normalize("NFD", "sistemas de recomendação"), "recommender systems"),
        ("Grafos", "graphs"),
        ("Redes Bayesianas", "bayesian networks"),
        ("Falhas nos nós", "failures, nodes"),
        ("Detecção automática de objetos", "automatic object detection"),
        ("Recuperação de informação", "information retrieval"),
        ("Recuperação de desastres", "disaster recovery"),
        ("Otimização estocástica", "stochastic optimization"),
        ("A fotossíntese", "photosynthesis"),
        ("Reamostragem", "resampling"),
        ("Novas ferramentas baseadas em grafos", "graph based new tools"),
        ("Doenças das abelhas", "diseases of bees"),
        ("Ensinando crianças com jogos", "teaching children, games"),
        ("Deep learning e SOM para o som do zurbligo", "deep learning, som, sound of zurbligo"),
        ("We study the bees. Criação de abelhas.", "We study the bees. creation of bees."),
    ],
)
def test_portuguese_becomes_english(portuguese, english):
    assert to_english(portuguese, LIBRARY) == english


@pytest.mark.parametrize(
    "text",
    [
        "",
        "2024",
        "Deep Neural Networks",
        "De novo design of proteins",
        "EM Algorithms: Do No Harm",
        "Bird diversity in São Paulo and the Paraná basin",
        "Real Time Data",
    ],
)
def test_english_is_left_alone(text):
    assert not is_portuguese(text)
    assert to_english(text, LIBRARY) == text


def test_english_prose_needs_neither_glossary_nor_library():
    glossary.load.cache_clear()
    text = "A Survey of Graph Learning. We review the methods and list open problems."
    assert to_english(text, None) == text
    assert glossary.load.cache_info().currsize == 0


def test_a_cognate_that_the_library_lacks_is_not_invented():
    assert to_english("Cristalização", Library()) == "cristalizacao"
    assert to_english("Cristalização", Library("crystallization")) == "crystallization"


def test_glossary_is_well_formed():
    entries = list(glossary.entries())
    assert len(entries) == len(dict(entries))
    for portuguese, senses in entries:
        assert all(sense and sense.isascii() and sense == sense.lower() for sense in senses), (
            portuguese
        )
