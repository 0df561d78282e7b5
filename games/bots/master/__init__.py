"""The Master level: Expert's search, with a judge that is also told what each side knows."""
