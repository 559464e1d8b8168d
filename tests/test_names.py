"""A search for a class by its name finds one class in a kit."""

import re
from collections import Counter

import pytest
from manual import ROOT

KITS = sorted(path.parent for path in (ROOT / "src" / "tickwright").glob("*/__init__.py"))


@pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.name)
def test_no_two_classes_of_a_kit_share_a_name(kit):
    counts = Counter(
        name
        for path in kit.rglob("*.py")
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.MULTILINE)
    )
    assert [name for name, count in counts.items() if count > 1] == []
