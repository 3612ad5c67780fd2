description: Simplifies the labels of the Prague scheme, and brings them back (Jelínek, 2014). Reads both _Co and _CO.
retrain: true
several_roots: true
rules:
  - name: combined-functions
    description: A parser almost never gets these right, so they become their first function and stay so.
    type: relabel
    to: {regex: '(Atr|Adv|Obj)(?:Atr|Adv|Obj)(_.+)?', to: '\1\2'}
    fit: false
    examples:
      - input: dům/0:ExD v/1:AuxP lese/2:AtrAdv a/1:Coord poli/4:AdvAtr_Co
        output: dům/0:ExD v/1:AuxP lese/2:Atr a/1:Coord poli/4:Adv_Co

  - name: suffixes
    description: The nearest head that is no AuxP or AuxC says whether a member is coordinated or in apposition.
    type: relabel
    to: {regex: '(.+)_Ap', to: '\1_Co'}
    inverse:
      - type: relabel
        match: &in-apposition
          parent:
            any:
              - &apposition {deprel: {regex: '(?i)apos(_.*)?'}}
              - deprel: &looked-through {regex: 'Aux[PC](_.*)?'}
                parent: {any: [*apposition, {deprel: *looked-through, parent: *apposition}]}
        to: {regex: '(.+)_Co', to: '\1_Ap'}
    examples:
      - input: EKULT/2:Sb_Ap –/0:Apos pro/2:AuxP ekologii/3:Atr_Ap
        output: EKULT/2:Sb_Co –/0:Apos pro/2:AuxP ekologii/3:Atr_Co
        restored: EKULT/2:Sb_Ap –/0:Apos pro/2:AuxP ekologii/3:Atr_Ap

  - name: capital-suffixes
    description: The same, as the Latin and Greek treebanks spell it.
    type: relabel
    to: {regex: '(.+)_AP', to: '\1_CO'}
    inverse:
      - {type: relabel, match: *in-apposition, to: {regex: '(.+)_CO', to: '\1_AP'}}
    examples:
      - input: Cicero/2:SBJ_AP ,/0:APOS consul/2:SBJ_AP
        output: Cicero/2:SBJ_CO ,/0:APOS consul/2:SBJ_CO
        restored: Cicero/2:SBJ_AP ,/0:APOS consul/2:SBJ_AP

  - name: no-object-of-být
    description: Only a dative, as in "je mi líto", is an object of být. Without these a parser learns that there is none.
    type: relabel
    if_absent: skip
    match: {deprel: Obj, parent: {lemma: být}}
    to: Adv
    inverse:
      - type: relabel
        match: {deprel: Adv, parent: {lemma: být}, any: [{feats.Case: Dat}, {feats.Cas: 3}, {xpos: {regex: '....3.*'}}]}
        to: Obj
    examples:
      - input: je/0:Pred/lemma=být mi/1:Obj/xpos=PH-S3--1------- líto/1:Pnom
        output: je/0:Pred mi/1:Adv líto/1:Pnom
        restored: je/0:Pred mi/1:Obj líto/1:Pnom
