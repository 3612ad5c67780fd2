description: A view for a vote. ud/simplify with function words as heads, and with case and verb form.
include: [ud/simplify, ud/function-heads]
override:
  crossing-arcs: skip
  features:
    keep_feats: [Case, VerbForm, Role]
    examples:
      - input: domum/Case=Acc/Number=Sing
        output: domum/feats=Case=Acc
