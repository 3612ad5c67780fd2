"""The edits of reference.yaml through Udapi's API, streaming, with no log and no upkeep.

usage: with_udapi.py tuned|documents IN OUT
"""

import sys
from contextlib import redirect_stdout

from udapi.block.read.conllu import Conllu as Reader
from udapi.block.write.conllu import Conllu as Writer
from udapi.core.document import Document
from udapi.core.root import Root

REMOVED = {"reparandum", "discourse", "discourse:filler"}


def loosen(nodes):
    """Udapi cannot remove or move a part of a multiword token."""
    for node in nodes:
        if node.multiword_token:
            node.multiword_token.remove()
    return nodes


def fold_fixed(tree):
    for node in [node for node in tree.descendants if node.deprel == "fixed"]:
        head = node.parent
        if head is node.prev_node:
            head.form += "_" + node.form
            head.lemma += "_" + node.lemma
            loosen([node])
            node.remove(children="rehang")


def pieces(tree):
    found = [tree]
    for node in [node for node in tree.descendants if node.deprel == "parataxis"]:
        piece = Root()
        piece.bundle = tree.bundle
        piece._sent_id = f"{tree._sent_id}-{len(found)}"
        piece.steal_nodes(loosen(node.descendants(add_self=True)))
        node.deprel = "root"
        found.append(piece)
    return found


def edit(tree):
    for node in tree.descendants:
        if node.upos == "PROPN":
            node.form = node.lemma = "Jan"
        elif node.upos == "NUM":
            node.form = node.lemma = "5"
    fold_fixed(tree)
    for node in reversed([node for node in tree.descendants if node.deprel in REMOVED]):
        loosen(node.descendants(add_self=True))
        node.remove()
    found = pieces(tree)
    for piece in found:
        for node in piece.descendants:
            node.deprel = node.udeprel
    return found


def tree_by_tree(given):
    """The fastest way that we found: the reader's inner call, with no document around the trees."""
    reader, bundle = Reader(filehandle=given), Document().create_bundle()
    while (tree := reader.read_tree()) is not None:
        tree.bundle = bundle
        yield tree


def by_documents(given):
    """Udapi's public way to stream: documents of a few sentences."""
    reader = Reader(filehandle=given, bundles_per_doc=100)
    while not reader.finished:
        reader.apply_on_document(document := Document())
        yield from document.trees


if __name__ == "__main__":
    way, source, target = sys.argv[1:]
    with open(source, encoding="utf-8") as given, open(target, "w", encoding="utf-8") as file, redirect_stdout(file):
        writer = Writer()
        for tree in {"tuned": tree_by_tree, "documents": by_documents}[way](given):
            for piece in edit(tree):
                writer.process_tree(piece)
