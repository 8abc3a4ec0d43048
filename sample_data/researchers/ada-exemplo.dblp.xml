<?xml version="1.0" encoding="US-ASCII"?>
<!-- A fictional researcher: every person, institution, venue and publication here is invented. -->
<dblpperson name="Ada Exemplo" pid="00/0000-1" n="13">
  <person key="homepages/00/0000-1" mdate="2024-12-02">
    <author pid="00/0000-1">Ada Exemplo</author>
    <note type="affiliation">Universidade Imagin&#225;ria do Vale, Brazil</note>
    <url>http://lattes.cnpq.br/0000000000000001</url>
  </person>
  <r>
    <inproceedings key="conf/fictional/Exemplo24a" mdate="2024-12-02">
      <author pid="00/0000-12">Teresa Inventada</author>
      <author pid="00/0000-13">Sam Specimen</author>
      <author pid="00/0000-1">Ada Exemplo</author>
      <title>Do Language Models Explain Recommendations Faithfully?</title>
      <year>2024</year>
      <booktitle>Make-Believe Workshop on Intelligent Interfaces</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo24b" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-12">Teresa Inventada</author>
      <author pid="00/0000-14">Caio Hipot&#233;tico</author>
      <title>Learning User Preferences from Ratings of Explanations.</title>
      <year>2024</year>
      <booktitle>Imaginary Conference on Recommendation</booktitle>
    </inproceedings>
  </r>
  <r>
    <article key="journals/fictional/Exemplo23c" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-12">Teresa Inventada</author>
      <title>Transparency, Control and Trust over a Year of Using One Recommender System.</title>
      <year>2023</year>
      <journal>Fictional Journal of Personalization</journal>
    </article>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo22d" mdate="2024-12-02">
      <author pid="00/0000-12">Teresa Inventada</author>
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-14">Caio Hipot&#233;tico</author>
      <title>Counterfactual Explanations a Reader Can Act On in Paper Recommenders.</title>
      <year>2022</year>
      <booktitle>Imaginary Conference on Recommendation</booktitle>
    </inproceedings>
  </r>
  <r>
    <article key="journals/fictional/Exemplo21e" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-14">Caio Hipot&#233;tico</author>
      <author pid="00/0000-13">Sam Specimen</author>
      <title>Scrutable User Profiles That Survive Their Owners' Edits.</title>
      <year>2021</year>
      <journal>Fictional Journal of Personalization</journal>
    </article>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo21f" mdate="2024-12-02">
      <author pid="00/0000-13">Sam Specimen</author>
      <author pid="00/0000-1">Ada Exemplo</author>
      <title>Knowledge Graph Paths as Explanations for Reading Recommendations.</title>
      <year>2021</year>
      <booktitle>Make-Believe Workshop on Intelligent Interfaces</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo20g" mdate="2024-12-02">
      <author pid="00/0000-14">Caio Hipot&#233;tico</author>
      <author pid="00/0000-1">Ada Exemplo</author>
      <title>Diversity on Request: Interactive Re-ranking of Recommendation Lists.</title>
      <year>2020</year>
      <booktitle>Imaginary Conference on Recommendation</booktitle>
    </inproceedings>
  </r>
  <r>
    <article key="journals/fictional/Exemplo19h" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-15">Beltrana Suposta</author>
      <author pid="00/0000-16">Marta Maquete</author>
      <title>When Explanations Persuade but Do Not Inform: A User Study of Book Recommendations.</title>
      <year>2019</year>
      <journal>Fictional Journal of Personalization</journal>
    </article>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo19i" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-13">Sam Specimen</author>
      <title>Popularity Bias in Collaborative Filtering for Rarely Read Papers.</title>
      <year>2019</year>
      <booktitle>Imaginary Conference on Recommendation</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo17j" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-16">Marta Maquete</author>
      <title>Two Sliders and a List: User Control over Novelty and Popularity in a Recommender.</title>
      <year>2017</year>
      <booktitle>Make-Believe Workshop on Intelligent Interfaces</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo16k" mdate="2024-12-02">
      <author pid="00/0000-16">Marta Maquete</author>
      <author pid="00/0000-1">Ada Exemplo</author>
      <title>Matrix Factorization with Factors That Users Can Name.</title>
      <year>2016</year>
      <booktitle>Imaginary Conference on Recommendation</booktitle>
    </inproceedings>
  </r>
  <r>
    <article key="journals/fictional/Exemplo15l" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-17">Fulano Fict&#237;cio</author>
      <author pid="00/0000-16">Marta Maquete</author>
      <title>A Bayesian Network That Lets Readers Weigh Their Own Recommendations.</title>
      <year>2015</year>
      <journal>Fictional Journal of Personalization</journal>
    </article>
  </r>
  <r>
    <inproceedings key="conf/fictional/Exemplo14m" mdate="2024-12-02">
      <author pid="00/0000-1">Ada Exemplo</author>
      <author pid="00/0000-17">Fulano Fict&#237;cio</author>
      <title>Time-Decayed User Profiles for Content-Based Paper Recommendation.</title>
      <year>2014</year>
      <booktitle>Imaginary Conference on Recommendation</booktitle>
    </inproceedings>
  </r>
  <coauthors n="6" nc="1">
    <co c="0">
      <na f="Suposta:Beltrana" pid="00/0000-15">Beltrana Suposta</na>
    </co>
    <co c="0">
      <na f="Hipot&#233;tico:Caio" pid="00/0000-14">Caio Hipot&#233;tico</na>
    </co>
    <co c="0">
      <na f="Fict&#237;cio:Fulano" pid="00/0000-17">Fulano Fict&#237;cio</na>
    </co>
    <co c="0">
      <na f="Maquete:Marta" pid="00/0000-16">Marta Maquete</na>
    </co>
    <co c="0">
      <na f="Specimen:Sam" pid="00/0000-13">Sam Specimen</na>
    </co>
    <co c="0">
      <na f="Inventada:Teresa" pid="00/0000-12">Teresa Inventada</na>
    </co>
  </coauthors>
</dblpperson>
