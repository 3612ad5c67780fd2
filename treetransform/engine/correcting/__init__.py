"""`restore --corrections`: what someone changed in a simplified treebank goes onto the original."""
