description: Czech lemma classes, expressions, phonetic variants and tags fit for parsing (Jelínek, 2014).
retrain: true
include: [czech/expressions, czech/classes, czech/tags]
