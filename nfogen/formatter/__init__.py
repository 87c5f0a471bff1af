"""Gives NML one layout. Only the white space between its tokens changes.

`text.format_text` is the way in. It turns the editor's tree into `pieces`, decides the line `breaks`, adds more by
`wrapping`, and prints the `lines`.
"""
