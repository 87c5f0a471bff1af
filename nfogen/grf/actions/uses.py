"""The parameters and groups that an action refers to."""

from nfogen.grf.actions import Action, Opaque
from nfogen.grf.actions.control import Assign, Patch, Skip
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import Production
from nfogen.grf.actions.texts import Message
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import CALLBACK_RESULT, PARAMETERS, SPECIAL, Condition, SwitchVariable


def parameters_used(action: Action) -> list[int]:
    """The parameters that an action reads or writes."""
    numbers: list[int] = []
    match action:
        case Assign():
            sources = [action.left, action.right] if action.operation else [action.left]
            numbers = [action.target] if action.right == SPECIAL else [action.target, *sources]
        case Skip() if action.condition < Condition.NO_CARGO:
            numbers = [action.variable]
        case Patch():
            numbers = [change.parameter + extra for change in action.changes for extra in range(-(-change.size // 4))]
        case Message():
            numbers = list(action.details.partition(b"\0")[2][:2])
        case Switch():
            numbers = [term.argument or 0 for term in action.terms if term.variable == SwitchVariable.PARAMETER]
    return [number for number in numbers if number < PARAMETERS]


def group_defined(action: Action) -> int | None:
    if isinstance(action, Opaque):
        return action.data[2] if action.data[0] == 0x02 and len(action.data) > 2 else None
    return action.id if isinstance(action, SetGroup | SpriteLayout | Production | Switch | RandomSwitch) else None


def groups_used(action: Action) -> list[int]:
    """The groups that an action leads to. A field that holds no number, because Action 6 fills it, is left out."""
    results: list[int] = []
    match action:
        case Switch():
            results = [term.argument or 0 for term in action.terms if term.variable == SwitchVariable.PROCEDURE]
            results += [*(each.result for each in action.ranges), action.default] if action.ranges else []
        case RandomSwitch():
            results = list(action.results)
        case Graphics():
            results = [each.group for each in action.layers]
            if action.feature not in ITEM_FEATURES or ITEM_FEATURES[action.feature].has_default:
                results.append(action.default)
    return [result for result in results if isinstance(result, int) and result < CALLBACK_RESULT]
