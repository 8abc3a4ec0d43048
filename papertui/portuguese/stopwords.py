"""Function words, folded."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = _set("o a os as um uma uns umas")
OF = _set("de do da dos das dum duma")
IN = _set("em no na nos nas num numa")
AND = _set("e ou")

PORTUGUESE = (ARTICLES | OF | IN | AND) | _set(
    """
    ao aos para pra por pelo pela pelos pelas com sem sob sobre entre ate apos ante perante desde
    contra atraves mediante durante acerca junto dentro perto diante via versus vs
    que qual quais quem cujo cuja cujos cujas onde quando como quanto quanta quantos quantas porque
    pois mas porem contudo todavia entretanto embora portanto assim entao tambem nem se ja ainda
    apenas so somente alem muito muita muitos muitas mais menos tao tanto tanta tal tais bastante
    eu tu ele ela eles elas voce voces me te lhe lhes lo la los las si meu minha meus minhas
    seu sua seus suas nosso nossa nossos nossas dele dela deles delas nele nela neles nelas
    este esta estes estas esse essa esses essas aquele aquela aqueles aquelas isto isso aquilo
    deste desta destes destas desse dessa desses dessas daquele daquela daqueles daquelas disso
    disto neste nesta nestes nestas nesse nessa nesses nessas naquele naquela nisso
    todo toda todos todas tudo cada algum alguma alguns algumas algo nenhum nenhuma nada qualquer
    quaisquer outro outra outros outras mesmo mesma mesmos mesmas ambos ambas demais varios varias
    ser sendo sido sou somos sao foi fui foram eram sera serao seria seriam seja sejam fosse forem
    serem estar estao estou estamos estava estavam esteve esteja estejam estando estara
    ter tendo tido tem tenho temos tinha tinham teve tive tiveram tera terao tenha tenham
    ha haver havia houve pode podem podemos podendo podera poderao poderia possa possam
    deve devem devera deverao deveria vai vao ira irao vem faz fazem fazer feito feita feitos feitas
    fez fazendo aqui ali sim nao sempre nunca enquanto conforme apesar inclusive sobretudo etc
    """
)

ENGLISH = _set(
    """
    the of and for with in to on from by is are an at that this these those we our it its be been
    was were which what when how why who can not or into through towards toward using their you
    your they has have does than but without between under over about all
    """
)

# Portuguese function words that are also English words, acronyms or parts of names.
SHARED = _set(
    """
    a as o e no do os um de da dos das em na nas nos num numa com se so me te tu si lo la los las
    via vs versus etc ate ante contra eu ha sem tem ser sou sim ali ira tao tal ja ao aos ou sob
    para dum duma fez vai ele ela dele nele algo todo meu seu sua sao sera mas pra uns vem iso tais
    deve nada pela nem ter uma
    """
)
