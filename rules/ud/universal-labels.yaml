description: Strips subtypes from labels. After fit, a table brings most of them back.
rules:
  - name: universal-labels
    type: relabel
    strip_subtypes: true
    examples:
      - input: my/2:nmod:poss flight/0:root
        output: my/2:nmod flight/0:root
