description: Replaces the label subtypes that are specific to speech by their universal labels (Dobrovoljc and Martinc, row 15).
rules:
  - name: no-extensions
    type: relabel
    map:
      discourse:filler: discourse
      parataxis:restart: parataxis
      parataxis:discourse: parataxis
      conj:extend: conj
    examples:
      - input: eee/2:discourse:filler gremo/0:root
        output: eee/2:discourse gremo/0:root
