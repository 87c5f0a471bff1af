"""JGRPP's mapped properties, and its chunks where they stay raw."""

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.jgrpp import mapped_numbers
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.expressions.built_ins import feature_test_of
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.grf.actions import build_action
from nfogen.grf.actions.extensions import is_extension
from nfogen.grf.actions.texts import Information
from nfogen.spec.jgrpp import CAN_MAP_PROPERTIES


def is_mapped(context: EmitContext, step: FlowStep) -> bool:
    return bool(mapped_numbers(step.action, context.header.extensions))


def without_guard(context: EmitContext, step: FlowStep) -> FlowStep:
    """A step with mapped properties, less the test that a compiler puts around them.

    Without any such test the record disables the GRF in OpenTTD, which NML cannot say.
    """
    extensions, action = context.header.extensions, step.action
    tests = [feature_test_of(condition, extensions) for condition in step.guard]
    if not any(tests):
        raise Inexpressible("it sets a property of JGRPP without testing for JGRPP")
    if len(mapped_numbers(action, extensions)) < len(action.properties):
        return step
    guard = (condition for condition, test in zip(step.guard, tests, strict=True) if test != CAN_MAP_PROPERTIES)
    return step._replace(guard=tuple(guard))


def chunks_of(record: GrfRecord) -> GrfRecord:
    """The part of an Action 14 that is for JGRPP."""
    assert isinstance(record.action, Information)
    chunks = tuple(filter(is_extension, record.action.nodes))
    return record if chunks == record.action.nodes else record._replace(data=build_action(Information(chunks)))
