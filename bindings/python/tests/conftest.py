import os
from pathlib import Path

import pytest

# Before Ray is imported: it reports nothing, and keeps to the loopback address.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"


@pytest.fixture(scope="session")
def examples() -> Path:
    return Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="session")
def doubles(examples: Path) -> list[Path]:
    return sorted(examples.glob("teams/gen9doubles-*.txt"))


@pytest.fixture(scope="session")
def pool(examples: Path) -> list[Path]:
    return sorted(examples.glob("teams/gen9*.txt"))
