import pytest

pytest.register_assert_rewrite("hostile")


def pytest_addoption(parser):
    parser.addoption("--share", default="1/1", help="K/N: run the Kth of N shares of the tests")
    parser.addoption("--full", action="store_true", help="also run the tests marked full")


def pytest_collection_modifyitems(config, items):
    first, step = map(int, config.getoption("--share").split("/"))
    lots = {}
    for item in items:
        if config.getoption("--full") or not item.get_closest_marker("full"):
            # A module's browser is slow to start, so its tests stay together.
            lots.setdefault(item.path if "headless" in item.fixturenames else item, []).append(item)
    items[:] = [item for lot in list(lots.values())[first - 1 :: step] for item in lot]
