import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder with a name such as a Polish teacher's has."""
    place = tmp_path / "Słówka klasy 4"
    place.mkdir()
    monkeypatch.chdir(place)
    return place
