"""The edits of reference.yaml through Udapi's API, streaming, with no log and no upkeep: with_udapi.py IN OUT"""

import sys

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


def main(source, target):
    with open(source, encoding="utf-8") as given, open(target, "w", encoding="utf-8") as sys.stdout:
        reader, writer = Reader(filehandle=given), Writer()
        bundle = Document().create_bundle()
        while (tree := reader.read_tree()) is not None:
            tree.bundle = bundle
            for node in tree.descendants:
                if node.upos == "PROPN":
                    node.form = node.lemma = "Jan"
                elif node.upos == "NUM":
                    node.form = node.lemma = "5"
            fold_fixed(tree)
            for node in reversed([node for node in tree.descendants if node.deprel in REMOVED]):
                if node in node.parent.children:
                    loosen(node.descendants(add_self=True))
                    node.remove()
            for piece in pieces(tree):
                for node in piece.descendants:
                    node.deprel = node.udeprel
                writer.process_tree(piece)
    sys.stdout = sys.__stdout__


if __name__ == "__main__":
    main(*sys.argv[1:])
