description: Gives restored words the labels of spaCy's English models. It has no rules, and is added by itself for those models.
labels:
  acl: acl
  case: prep
  cop: aux
  discourse: intj
  dislocated: dep
  fixed: dep
  flat: compound
  goeswith: dep
  iobj: dative
  list: dep
  obj: dobj
  obl: npadvmod
  orphan: dep
  reparandum: dep
  vocative: npadvmod
  parataxis: parataxis
  nmod:poss: poss
  nsubj:pass: nsubjpass
  acl:relcl: relcl
  compound:prt: prt
