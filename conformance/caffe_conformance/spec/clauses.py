"""A clause of the specification, and the upstream source that it rests on."""

from dataclasses import dataclass

from caffe_conformance.spec.contract import Suite


@dataclass(frozen=True)
class Upstream:
    repository: str  # on GitHub, such as BVLC/caffe
    commit: str
    file: str

    @property
    def url(self) -> str:
        return f"https://github.com/{self.repository}/blob/{self.commit}/{self.file}"

    def __str__(self) -> str:
        return f"{self.repository}@{self.commit}:{self.file}"


@dataclass(frozen=True)
class Clause:
    id: str  # such as ACC-TIES
    number: str  # such as 1.4
    suite: Suite
    title: str
    text: str  # Markdown
    sources: tuple[Upstream, ...]
    layers: tuple[str, ...] = ()  # the layer types that it is about; none if about whole nets
    features: tuple[str, ...] = ()  # if any, a fuzzed net needs one of these to cite the clause
    extension: str | None = None  # the clause holds only in dialects with this extension
