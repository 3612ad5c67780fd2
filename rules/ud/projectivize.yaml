description: Lifts crossing arcs for a projective parser, marks the label with the lost head's, and lowers them again.
retrain: true
rules:
  - name: projectivize
    type: projectivize
    marks: head
    examples:
      - input: magna/3:amod cum/3:case laude/0:root
        output: magna/3:amod cum/3:case laude/0:root
      - input: magnam/3:amod habet/0:root domum/2:obj
        output: magnam/2:amod:xupobj habet/0:root domum/2:obj
        restored: magnam/3:amod habet/0:root domum/2:obj
