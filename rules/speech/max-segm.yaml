description: Joins the utterances of a speaker's turn by parataxis (Dobrovoljc and Martinc, row 11).
rules:
  - name: max-segm
    type: join
    by: [speaker, speaker_id]
    deprel: parataxis
    examples:
      - input: "@A look/0:root | @A she/2:nsubj sleeps/0:root | @B yes/0:root"
        output: look/0:root she/3:nsubj sleeps/1:parataxis | yes/0:root
        restored: look/0:root | she/2:nsubj sleeps/0:root | yes/0:root
