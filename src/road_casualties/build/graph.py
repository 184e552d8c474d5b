"""The project's nodes, with fingerprints of everything that their results depend on."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path


@dataclass(frozen=True)
class Node:
    name: str
    resource_type: str
    schema: str
    parents: list[str]
    checksum: str
    path: str
    is_ephemeral: bool


@dataclass(frozen=True)
class Fingerprint:
    """`inputs` covers the settings and files upstream of a node, and `code` the SQL and seeds."""

    inputs: str
    code: str


def compute_hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def hash_file_states(paths: Iterable[Path], root: Path) -> str:
    """Hash each file's name, size and modification time. Its content would take too long."""
    states = [(path.relative_to(root), path.stat()) for path in paths if path.exists()]
    return compute_hash([(str(name), state.st_size, state.st_mtime_ns) for name, state in states])


def hash_shared_code(project_directory: Path) -> str:
    """Hash what any node may depend on: the macros and the package's version."""
    macros = sorted((project_directory / "macros").rglob("*.sql"))
    return compute_hash(version("dbt-road-casualties"), [path.read_bytes() for path in macros])


class Graph:
    def __init__(self, nodes: Mapping[str, Node]) -> None:
        self.nodes = nodes
        self.parents = {
            key: sorted(set(node.parents) & nodes.keys()) for key, node in nodes.items()
        }
        self.ancestors: dict[str, set[str]] = {}
        for key in TopologicalSorter(self.parents).static_order():
            parents = self.parents[key]
            self.ancestors[key] = set(parents).union(*(self.ancestors[each] for each in parents))
        # dbt runs, and reports on, every node but an ephemeral one.
        self.runnable = [key for key in self.ancestors if not nodes[key].is_ephemeral]

    def compute_fingerprints(
        self, root_inputs: Mapping[str, str], shared_code: str
    ) -> dict[str, Fingerprint]:
        """`root_inputs` has a hash for each node that reads settings or files, by its name."""
        fingerprints: dict[str, Fingerprint] = {}
        for key, ancestors in self.ancestors.items():
            node = self.nodes[key]
            names = sorted({node.name, *(self.nodes[each].name for each in ancestors)})
            fingerprints[key] = Fingerprint(
                compute_hash([root_inputs[name] for name in names if name in root_inputs]),
                compute_hash(
                    shared_code, node.checksum, [fingerprints[p].code for p in self.parents[key]]
                ),
            )
        return fingerprints

    def find_descendants(self, names: Iterable[str]) -> set[str]:
        """Return the named nodes and everything downstream of them."""
        roots = {key for key, node in self.nodes.items() if node.name in set(names)}
        return {key for key, ancestors in self.ancestors.items() if roots & {key, *ancestors}}
