"""All the mutants. Each family's file lists its own."""

from collections.abc import Iterator

from caffe_conformance.mutants import caffe, forks, running, wiring
from caffe_conformance.mutants.accuracy import counting, layout, ranking
from caffe_conformance.mutants.mutant import Mutant
from caffe_conformance.support.modules import modules_in


def mutants() -> Iterator[Mutant]:
    families = (layout, ranking, counting, wiring, running, *modules_in(caffe), *modules_in(forks))
    return (mutant for family in families for mutant in family.MUTANTS)
