description: A view for a vote. ud/simplify with case and verb form in place of guessed roles. Also the fastest.
include: ud/simplify
override:
  roles: skip
  features:
    keep_feats: [Case, VerbForm]
    examples:
      - input: domum/Case=Acc/Number=Sing
        output: domum/feats=Case=Acc
