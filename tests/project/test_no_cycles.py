"""No module of the package imports itself by way of others, not even for types or in a function."""

from graphlib import CycleError, TopologicalSorter

import grimp


def a_cycle_in(package):
    """Return the modules of an import cycle, or none if there is no cycle."""
    graph = grimp.build_graph(package, exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def test_the_package_has_no_import_cycle():
    assert a_cycle_in("spider_device") == set()


def test_the_check_notices_imports_for_types_and_in_functions(tmp_path, monkeypatch):
    sources = {
        "__init__": "",
        "plain": "import ring.typed",
        "typed": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import ring.late",
        "late": "def later():\n    import ring.plain",
    }
    (tmp_path / "ring").mkdir()
    for name, source in sources.items():
        (tmp_path / "ring" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert a_cycle_in("ring") == {"ring.plain", "ring.typed", "ring.late"}
