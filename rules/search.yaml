# What `tune` tries. It scores `start`, then each change on top of the best so far. A change may put sets
# `before` the start, `include` sets after it, and `override` its rules. `views` are further candidates to vote.

# For a parser that is trained here, unless it has a part of its own below. A neural parser needs the words whole.
retrained:
  start: [ud/function-heads]
  views: [ud/projectivize, ud/universal-labels, scramble/arguments, ud/simplify]
  changes:
    - {name: universal labels, before: [ud/universal-labels]}
    - {name: lifted arcs, include: [ud/projectivize]}
    - {name: speech, before: [speech/universal], override: {clauses: skip}}

# For a parser that learns a vector for each form and tag, as UDPipe 1 does.
feature_based:
  start: [ud/simplify]
  views: [views/mirrored, views/morphology, views/function-heads, views/no-roles]
  changes:
    - {name: case and verb form, override: {features: {keep_feats: [Case, VerbForm, Role]}}}
    - {name: right to left, include: [ud/mirror]}
    - {name: more lemmas, override: {classes: {fit: {below: 5, always: [PROPN, NUM]}}}}
    - {name: no lifting, override: {crossing-arcs: skip}}
    - {name: keep subtypes, override: {universal-labels: skip}}
    - {name: keep forms, override: {lemma-for-form: skip}}
    - {name: speech, before: [speech/universal], override: {clauses: skip}}
    - {name: no expressions, override: {expressions: skip}}
    - name: inflection in forms
      override:
        classes: {fit: {below: 50, always: [PROPN, NUM]}}
        lemma-for-form: {set: {form: {template: "{lemma}{feats.Case}{feats.Person[psor]}{feats.VerbForm}"}}}
    - name: roles in forms
      override:
        classes: {fit: {below: 50, always: [PROPN, NUM]}}
        lemma-for-form: {set: {form: {template: "{lemma}{feats.Role}"}}}
        features: {keep_feats: [Case, "Person[psor]", VerbForm]}

# With --like, for any parser that is trained here. Self-training is tried after these.
like:
  start: [speech/imitate]
  changes:
    - {name: scrambling, before: [scramble/arguments]}

# For a parser that is not trained here.
finished:
  start: [speech/universal]
  changes:
    - {name: no commas, override: {clauses: skip}}
    - {name: commas at parataxis only, override: {clauses: {match: {udeprel: parataxis}}}}
    - {name: more commas, override: {clauses: {threshold: 0.2}}}
    - {name: fewer commas, override: {clauses: {threshold: 0.6}}}
    - {name: remove more, override: {asides: {threshold: 0.3}}}
    - {name: remove less, override: {asides: {threshold: 0.7}}}
    - name: keep punctuation
      override: {asides: {match: {any: [{udeprel: [discourse, reparandum]}, {deprel: "parataxis:discourse"}]}}}
