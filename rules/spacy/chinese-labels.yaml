description: Gives restored words the labels of spaCy's Chinese models. It has no rules, and is added by itself for those models.
labels:
  compound: compound:nn
  dislocated: dep
  fixed: dep
  flat: name
  goeswith: dep
  iobj: dobj
  list: dep
  obj: dobj
  obl: nmod:prep
  orphan: dep
  parataxis: conj
  reparandum: dep
  vocative: dep
  nsubj:pass: nsubjpass
