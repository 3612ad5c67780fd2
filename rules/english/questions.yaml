description: Splits off embedded and tag questions, to be parsed on their own and joined by parataxis. Needs no tags.
rules:
  - name: questions
    type: split
    match:
      udeprel: parataxis
      any:
        - &question
          name: clause
          child:
            name: subject
            udeprel: [nsubj, expl]
            not: {sibling: {udeprel: expl, lower: [there, here], before: subject}}
            any:
              - sibling: {udeprel: [aux, cop], before: subject}
              - {after: clause, parent: {lower: &auxiliaries {file: auxiliaries.txt}}}
        - parent: *question
    blind:
      prev:
        prev: {}
        not:
          lower: [what, where, when, why, how, who, which, and, but, or, so, nor, neither, only, as, than, to, not,
                  "n't", i, we, they, he, she, never, just, also, '"', "(", "-", "--"]
      not:
        any:
          - prev: {prev: {lower: [what, which, how, whose]}}
          - prev: {prev: {prev: {lower: [what, which, how]}}}
          # "If not, can you call?" is one question.
          - {prev: {form: ","}, not: {any: [{prev: {prev: {prev: {prev: {}}}}}, {later: {form: "?"}, next: {lower: "n't"}}]}}
          - {prev: {form: ","}, earlier: {lower: [if, when, after, since], not: {prev: {}}}}
      any:
        - &inversion
          any:
            - lower: [can, ca, could, will, wo, would, shall, should, may, do, did, have]
              next:
                any:
                  - lower: [i, you, u, we, they]
                  - {lower: "n't", next: {lower: [i, you, we, they]}}
            - lower: [can, could, will, wo, would, should, does]
              next:
                any:
                  - lower: [he, she, it, this, that, there, anyone, anybody, someone, somebody]
                  - {lower: "n't", next: {lower: [he, she, it, there]}}
            - lower: [is, was, has, did]
              next:
                any:
                  - {lower: [he, she, there, anyone], not: {next: {lower: *auxiliaries}}}
                  - {lower: "n't", next: {lower: [he, she, it, there]}}
            - {lower: is, next: {lower: [it, this], not: {next: {lower: *auxiliaries}}}}
            - {lower: [are, were], next: {lower: [you, we, they, there], not: {next: {lower: *auxiliaries}}}}
            - {lower: [are, were], next: {lower: "n't", next: {lower: [you, we, they]}}}
            - {lower: am, next: {lower: i}}
          not:
            any:
              - {lower: [do, have, did], prev: {lower: [you, will, would, can, could, "'ll", "'d", "'ve", have, do]}}
              - {lower: [are, were], prev: {lower: you}}
        - lower: [what, where, when, why, how, who]
          any:
            - next: *inversion
            - {lower: [what, how], next: {any: [{lower: about}, {next: *inversion}]}}
            - {lower: how, next: {next: {next: *inversion}}}
            - {lower: [where, why, how], next: {lower: *auxiliaries}}
            - {lower: what, next: {lower: [is, "'s", are], next: {lower: [the, a, your, my, it]}}}
    restore: {deprel: parataxis}
    examples:
      - input: I need to extend my stay can I rebook my flight
        output: I need to extend my stay | can I rebook my flight
      - input: it works , does n't it ?
        output: it works , | does n't it ?
      - input: my card is lost what should I do
        output: my card is lost | what should I do
      - input: what can I do for you
        output: what can I do for you
      - input: help/0:root can/4:aux I/4:nsubj go/1:parataxis
        output: help/0:root | can/3:aux I/3:nsubj go/0:root
      - input: go/0:root I/3:nsubj said/1:parataxis
        output: go I said
