import asyncio

import pytest

from gamekit.display.sliders import Sliders


@pytest.mark.parametrize(
    "values", [(30, 150, 200, -5), (0.5, 2, 0.004, 1e6), (30, 12.5, 12.25, 100 / 3, 30)], ids=str
)
def test_a_slider_reads_what_its_setting_is_and_leaves_it_alone(values):
    async def readings():
        names = {"SIZE": values[0]}
        sliders, seen = Sliders(names, on_change=pytest.fail), []
        sliders.show({"SIZE": (10, 150)})
        for names["SIZE"] in values:
            sliders.follow_settings()
            await asyncio.sleep(0)
            slider = sliders.widget.children[0]
            # As the browser does.
            slider.value = slider.min + round((slider.value - slider.min) / slider.step) * slider.step
            await asyncio.sleep(0)
            seen.append((pytest.approx(slider.value, abs=1e-6), names["SIZE"]))
        return seen

    assert asyncio.run(readings()) == [(value, value) for value in values]
