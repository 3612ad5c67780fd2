description: A view for a vote. ud/simplify from right to left, with case and verb form.
include: [ud/simplify, ud/mirror]
override:
  features:
    keep_feats: [Case, VerbForm, Role]
    examples:
      - input: domum/Case=Acc/Number=Sing
        output: domum/feats=Case=Acc
