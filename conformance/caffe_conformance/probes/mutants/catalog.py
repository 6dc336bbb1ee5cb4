"""All the mutants. Each family's file lists its own."""

from collections.abc import Iterator

from caffe_conformance.probes.layers import caffe, forks
from caffe_conformance.probes.mutants import running, wiring
from caffe_conformance.probes.mutants.accuracy import counting, layout, ranking
from caffe_conformance.probes.mutants.mutant import Mutant
from caffe_conformance.spec.modules import modules_in


def mutants() -> Iterator[Mutant]:
    families = (layout, ranking, counting, wiring, running, *modules_in(caffe), *modules_in(forks))
    return (mutant for family in families for mutant in family.MUTANTS)
