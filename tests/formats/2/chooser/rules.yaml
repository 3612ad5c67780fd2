format: 1
expose: {}
chooser:
  rules_digest: 6c86a4c61f2567ead2c3d34971cd67ef56236f5b001841b4310693cf036222ef
  needs_upos: true
  tables:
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
