"""The features that a changelog has words for. Any other is named as `diff` names it."""

from nfogen.updates.features import byrows, roadstops, roadvehs, tracktypes

VOCABULARIES = (tracktypes.VOCABULARY, roadvehs.VOCABULARY, roadstops.VOCABULARY, byrows.VOCABULARY)
