"""Makes a node for each rule of `grammar/nml.lark` as lark reduces it, so that no parse tree is ever built."""

from typing import Any

from lark import Transformer

from nfogen.diagnostics import SourceError
from nfogen.syntax import ast
from nfogen.syntax.lexer import PRECEDENCE, FixedToken, raw_text

Children = list[Any]
_new = tuple.__new__  # Makes a named tuple in a third of the time.
_TIGHTEST = max(PRECEDENCE.values()) + 1


def _apply_precedence(chain: Children) -> ast.Expr:
    """The tree for a flat list of operands and operators.

    As in nmlc, a leading minus binds as loosely as a subtraction: `-7 / 2` is `-(7 / 2)`.
    """
    if len(chain) == 3 and type(chain[0]) is not FixedToken:
        return _new(ast.Binary, (chain[1].text, chain[0], chain[2], chain[0].at))
    if len(chain) == 2 and chain[0].text == "-" and type(chain[1]) is ast.Number and type(chain[1].value) is int:
        return ast.Number(-chain[1].value, chain[0].at)
    operands: list[ast.Expr] = []
    waiting: list[tuple[int, FixedToken, bool]] = []

    def reduce_down_to(level: int) -> None:
        while waiting and waiting[-1][0] >= level:
            _, operator, is_prefix = waiting.pop()
            right = operands.pop()
            if is_prefix:
                operands.append(ast.Unary(operator.text, right, operator.at))
            else:
                operands[-1] = _new(ast.Binary, (operator.text, operands[-1], right, operands[-1].at))

    wants_operand = True
    for part in chain:
        if type(part) is not FixedToken:
            operands.append(part)
            wants_operand = False
        elif wants_operand:
            waiting.append((PRECEDENCE.get(part.text, _TIGHTEST), part, True))
        else:
            reduce_down_to(PRECEDENCE[part.text])
            waiting.append((PRECEDENCE[part.text], part, False))
            wants_operand = True
    reduce_down_to(0)
    return operands[0]


def _result(case: Children) -> ast.Expr | None:
    result: ast.Expr | FixedToken = case[-2]
    return None if isinstance(result, FixedToken) else result


def _without_labels(items: Children) -> tuple[list[ast.SpriteLine], list[ast.SpriteLabel]]:
    places = [index for index, item in enumerate(items) if type(item) is ast.Name]
    labels = [
        ast.SpriteLabel(items[index].name, index - earlier, items[index].at) for earlier, index in enumerate(places)
    ]
    return [item for item in items if type(item) is not ast.Name] if labels else items, labels


def _same(children: Children) -> Children:
    return children


class Builder(Transformer[Any, Any]):
    start = body = flat = staticmethod(_same)

    def empty(self, _: Children) -> Children:
        return []

    def appended(self, children: Children) -> Children:
        items: Children = children[0]
        items.append(children[-1])
        return items

    def labelled(self, children: Children) -> Children:
        """Add a sprite after its label. `_without_labels` takes the labels out again."""
        items: Children = children[0]
        items += (children[1], children[-1]) if type(children[1]) is ast.Name else (children[-1],)
        return items

    def operators(self, children: Children) -> ast.Expr:
        return _apply_precedence(children[0])

    def longer(self, children: Children) -> Children:
        chain: Children = children[0]
        chain += children[1:]
        return chain

    def ternary(self, children: Children) -> ast.Ternary:
        guard = _apply_precedence(children[0]) if type(children[0]) is list else children[0]
        return ast.Ternary(guard, children[1], children[2], guard.at)

    def array(self, children: Children) -> ast.Array:
        return _new(ast.Array, (children[1] if len(children) > 2 else [], children[0].at))

    def call(self, children: Children) -> ast.Call:
        name = self.name(children)
        return _new(ast.Call, (name.name, children[2] if len(children) > 3 else [], name.at))

    def arguments(self, children: Children) -> Any:
        return children[1] if len(children) > 2 else []

    def name(self, children: Children) -> ast.Name:
        if type(children[0]) is not ast.Name:
            raise SourceError("expected a name here", children[0].at, "Check for a missing operator or `;`.")
        return children[0]

    def subscript(self, children: Children) -> ast.Call:
        return ast.Call(children[0].text, children[1].items, children[0].at)

    def field(self, children: Children) -> ast.Field:
        unit = children[3].text if len(children) > 4 else None
        return _new(ast.Field, (children[0], children[2], unit, children[0].at))

    def nested_field(self, children: Children) -> ast.NestedField:
        return ast.NestedField(children[0], children[2], children[0].at)

    def setting(self, children: Children) -> ast.Setting:
        return ast.Setting(*children)

    def setting_group(self, children: Children) -> ast.SettingGroup:
        return ast.SettingGroup(children[1], children[2:], children[0].at)

    def grf(self, children: Children) -> ast.GrfBlock:
        fields = [child for child in children[1:] if not isinstance(child, ast.SettingGroup)]
        return ast.GrfBlock(
            fields, [child for child in children if isinstance(child, ast.SettingGroup)], children[0].at
        )

    def single_case(self, children: Children) -> ast.Case:
        return _new(ast.Case, (children[0], None, _result(children), children[0].at))

    def range_case(self, children: Children) -> ast.Case:
        return ast.Case(children[0], children[2], _result(children), children[0].at)

    def default_case(self, children: Children) -> ast.Case:
        return _new(ast.Case, (None, None, _result(children), children[0].at))

    def item(self, children: Children) -> ast.Item:
        return ast.Item(children[1], children[2], children[0].at)

    def properties(self, children: Children) -> ast.Properties:
        return ast.Properties(children[1], children[0].at)

    def graphics(self, children: Children) -> ast.Graphics:
        return ast.Graphics(None, children[1], children[0].at)

    def livery_override(self, children: Children) -> ast.Graphics:
        return ast.Graphics(children[1], children[2], children[0].at)

    def switch(self, children: Children) -> ast.Switch:
        return ast.Switch(False, children[1], children[2], children[0].at)

    def random_switch(self, children: Children) -> ast.Switch:
        return ast.Switch(True, children[1], children[2], children[0].at)

    def template(self, children: Children) -> ast.Template:
        return ast.Template(children[1], children[2], *_without_labels(children[3]), children[0].at)

    def sprite_block(self, children: Children) -> ast.SpriteBlock:
        return ast.SpriteBlock(
            children[0].text, children[1], children[2], *_without_labels(children[3]), children[0].at
        )

    def recolouring(self, children: Children) -> ast.Recolouring:
        return ast.Recolouring(*children)

    def recolour(self, children: Children) -> ast.Recolour:
        return ast.Recolour(children[1:], children[0].at)

    def sprite_group(self, children: Children) -> ast.SpriteGroup:
        return ast.SpriteGroup(children[1], children[2], children[0].at)

    def layout_part(self, children: Children) -> ast.LayoutPart:
        return ast.LayoutPart(*children)

    def sprite_layout(self, children: Children) -> ast.SpriteLayout:
        return ast.SpriteLayout(children[1], children[2] or [], children[3:], children[0].at)

    def produce(self, children: Children) -> ast.Produce:
        keyword, name, *rest = children
        rest = [[] if isinstance(each, ast.Array) and not each.items else each for each in rest]
        lists = [each for each in rest if type(each) is list]
        if lists and (len(lists) != 2 or lists != rest[:2]):
            hint = "Write `produce(name, [COAL: 8;], [GOOD: 4;])`. An empty list is `[]`."
            raise SourceError("`produce` needs two lists after its name", keyword.at, hint)
        return ast.Produce(name, lists, rest[len(lists) :], keyword.at)

    def amounts(self, children: Children) -> Children:
        return children[1:]

    def tile_line(self, children: Children) -> ast.TileLine:
        return ast.TileLine(*children)

    def plain_field(self, children: Children) -> ast.Field:
        return ast.Field(children[0], children[1], None, children[0].at)

    def tile_layout(self, children: Children) -> ast.TileLayout:
        tiles = [child for child in children if isinstance(child, ast.TileLine)]
        fields = [child for child in children if isinstance(child, ast.Field)]
        return ast.TileLayout(children[1], tiles, fields, children[0].at)

    def table_entry(self, children: Children) -> ast.TableEntry:
        if isinstance(children[0], ast.Number):
            raise SourceError("expected a label here", children[0].at, "A label that starts with a digit needs quotes.")
        return ast.TableEntry(*children)

    def table(self, children: Children) -> ast.TableBlock:
        return ast.TableBlock(children[0].text, children[1:], children[0].at)

    def base_cost(self, children: Children) -> ast.BaseCost:
        return ast.BaseCost(children[1], children[0].at)

    def snow_line(self, children: Children) -> ast.SnowLine:
        return ast.SnowLine(children[1], children[2], children[0].at)

    def name_piece(self, children: Children) -> ast.Call:
        word, arguments = children
        return ast.Call(word.name if isinstance(word, ast.Name) else word.text, arguments, word.at)

    def name_part(self, children: Children) -> ast.NamePartBlock:
        return ast.NamePartBlock(children, children[0].at)

    def town_names(self, children: Children) -> ast.TownNamesBlock:
        keyword, arguments, *body = children
        parts = [each for each in body if isinstance(each, ast.NamePartBlock)]
        fields = [each for each in body if isinstance(each, ast.Field)]
        return ast.TownNamesBlock(arguments or [], fields, parts, keyword.at)

    def first_branch(self, children: Children) -> list[ast.Branch]:
        return [ast.Branch(children[1], children[2], children[0].at)]

    def next_branch(self, children: Children) -> list[ast.Branch]:
        branches: list[ast.Branch] = children[0]
        branches += self.first_branch(children[1:])
        return branches

    def conditional(self, children: Children) -> ast.Conditional:
        branches = children[0]
        if len(children) > 1:
            branches.append(ast.Branch(None, children[2], children[1].at))
        return ast.Conditional(branches, branches[0].at)

    def loop(self, children: Children) -> ast.Loop:
        return ast.Loop(children[1], children[2], children[0].at)

    def command(self, children: Children) -> ast.Command:
        return ast.Command(children[0].text, children[1] or [], children[0].at)

    def constant(self, children: Children) -> ast.Constant:
        return ast.Constant(children[1], children[2], children[0].at)

    def raw(self, children: Children) -> ast.Raw:
        text, start = raw_text(children[0].text)
        return ast.Raw(text, children[0].at + start, children[0].at)

    def assignment(self, children: Children) -> ast.Assignment:
        return ast.Assignment(children[0], children[1], children[0].at)
