"""Reading and writing treebanks: files, sentences, words and their trees."""
