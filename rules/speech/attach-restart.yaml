description: Attaches a restarted clause to the root, not to the abandoned clause (Dobrovoljc and Martinc, row 14).
retrain: true
rules:
  - name: attach-restart
    type: reattach
    match: {deprel: "parataxis:restart"}
    to: root
    examples:
      - input: say/0:root that/1:ccomp go/2:parataxis:restart
        output: say/0:root that/1:ccomp go/1:parataxis:restart
