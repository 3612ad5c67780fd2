format: 1
needs: [upos]
expose: {}
chooser:
  parses: 2
  heads: {file: 00-settings.heads.tsv}
  labels: {file: 00-settings.labels.tsv}
  trust: [1.063, 1.792, 0.0, 2.855]
rules:
- name: remove
  type: remove
  fit: false
  match: {deprel: discourse}
  blind: {lower: uh}
