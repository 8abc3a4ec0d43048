<?xml version="1.0" encoding="US-ASCII"?>
<!-- A fictional researcher: every person, institution, venue and publication here is invented. -->
<dblpperson name="Clara Placeholder" pid="00/0000-3" n="15">
  <person key="homepages/00/0000-3" mdate="2024-12-02">
    <author pid="00/0000-3">Clara Placeholder</author>
    <note type="affiliation">Make-Believe University of Nowhere</note>
  </person>
  <r>
    <inproceedings key="conf/fictional/Placeholder24a" mdate="2024-12-02">
      <author pid="00/0000-18">Quinn Standin</author>
      <author pid="00/0000-19">Mina Mockup</author>
      <author pid="00/0000-3">Clara Placeholder</author>
      <title>Retrieval-Augmented Generation That Knows When to Stop Searching.</title>
      <year>2024</year>
      <booktitle>Make-Believe Meeting on Language Processing</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder24b" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-18">Quinn Standin</author>
      <title>Long Contexts or Better Ranking? Choosing Evidence for Question Answering.</title>
      <year>2024</year>
      <booktitle>Imaginary Conference on Search</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder23c" mdate="2024-12-02">
      <author pid="00/0000-18">Quinn Standin</author>
      <author pid="00/0000-3">Clara Placeholder</author>
      <title>Tracing Hallucinations of Language Models to the Retrieved Passages.</title>
      <year>2023</year>
      <booktitle>Make-Believe Meeting on Language Processing</booktitle>
    </inproceedings>
  </r>
  <r>
    <article key="journals/fictional/Placeholder23d" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-18">Quinn Standin</author>
      <author pid="00/0000-20">Pat Pretend</author>
      <title>Zero-Shot Retrieval with Queries Written by Large Language Models.</title>
      <year>2023</year>
      <journal>Fictional Journal of Text Retrieval</journal>
    </article>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder22e" mdate="2024-12-02">
      <author pid="00/0000-20">Pat Pretend</author>
      <author pid="00/0000-3">Clara Placeholder</author>
      <title>Open-Domain Question Answering with a Multilingual Dense Retriever.</title>
      <year>2022</year>
      <booktitle>Make-Believe Meeting on Language Processing</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder22f" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-19">Mina Mockup</author>
      <author pid="00/0000-21">Ivo Imaginary</author>
      <title>Sparse and Dense Retrieval from One Pre-trained Transformer.</title>
      <year>2022</year>
      <booktitle>Imaginary Conference on Search</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder21g" mdate="2024-12-02">
      <author pid="00/0000-19">Mina Mockup</author>
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-20">Pat Pretend</author>
      <title>Hard Negatives from BM25 for Dense Passage Retrieval in New Domains.</title>
      <year>2021</year>
      <booktitle>Imaginary Conference on Search</booktitle>
    </inproceedings>
  </r>
  <r>
    <article key="journals/fictional/Placeholder21h" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-20">Pat Pretend</author>
      <title>What Incomplete Relevance Judgements Hide about Neural Retrieval.</title>
      <year>2021</year>
      <journal>Fictional Journal of Text Retrieval</journal>
    </article>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder20i" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-19">Mina Mockup</author>
      <title>Sentence Embeddings for Retrieving Scientific Claims.</title>
      <year>2020</year>
      <booktitle>Make-Believe Meeting on Language Processing</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder19j" mdate="2024-12-02">
      <author pid="00/0000-19">Mina Mockup</author>
      <author pid="00/0000-3">Clara Placeholder</author>
      <title>Re-ranking Long Documents with BERT, One Passage at a Time.</title>
      <year>2019</year>
      <booktitle>Imaginary Conference on Search</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder18k" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-21">Ivo Imaginary</author>
      <author pid="00/0000-22">Dana Dummy</author>
      <title>Attention over Subword Units for Reading Comprehension.</title>
      <year>2018</year>
      <booktitle>Make-Believe Meeting on Language Processing</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder17l" mdate="2024-12-02">
      <author pid="00/0000-21">Ivo Imaginary</author>
      <author pid="00/0000-3">Clara Placeholder</author>
      <title>Learning to Rank Answer Passages from Sparse Clicks.</title>
      <year>2017</year>
      <booktitle>Imaginary Conference on Search</booktitle>
    </inproceedings>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder16m" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-21">Ivo Imaginary</author>
      <title>Word Embeddings for Cross-Lingual Search in Low-Resource Languages.</title>
      <year>2016</year>
      <booktitle>Make-Believe Meeting on Language Processing</booktitle>
    </inproceedings>
  </r>
  <r>
    <article key="journals/fictional/Placeholder14n" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-22">Dana Dummy</author>
      <title>Term Weighting and Document Length in Multilingual Text Retrieval.</title>
      <year>2014</year>
      <journal>Fictional Journal of Text Retrieval</journal>
    </article>
  </r>
  <r>
    <inproceedings key="conf/fictional/Placeholder13o" mdate="2024-12-02">
      <author pid="00/0000-3">Clara Placeholder</author>
      <author pid="00/0000-22">Dana Dummy</author>
      <title>Query Expansion with Topic Models for Very Short Queries.</title>
      <year>2013</year>
      <booktitle>Imaginary Conference on Search</booktitle>
    </inproceedings>
  </r>
  <coauthors n="5" nc="1">
    <co c="0">
      <na f="Dummy:Dana" pid="00/0000-22">Dana Dummy</na>
    </co>
    <co c="0">
      <na f="Imaginary:Ivo" pid="00/0000-21">Ivo Imaginary</na>
    </co>
    <co c="0">
      <na f="Mockup:Mina" pid="00/0000-19">Mina Mockup</na>
    </co>
    <co c="0">
      <na f="Pretend:Pat" pid="00/0000-20">Pat Pretend</na>
    </co>
    <co c="0">
      <na f="Standin:Quinn" pid="00/0000-18">Quinn Standin</na>
    </co>
  </coauthors>
</dblpperson>
