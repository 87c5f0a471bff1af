"""The Lark grammars, installed as `nfogen.grammar`."""
