description: Like ud/projectivize, but also marks the arcs that a word was lifted across. More exact, with more labels.
include: ud/projectivize
override:
  projectivize:
    marks: path
    examples:
      - input: magnam/3:amod habet/0:root domum/2:obj
        output: magnam/2:amod:xupobj habet/0:root domum/2:obj:xdown
        restored: magnam/3:amod habet/0:root domum/2:obj
