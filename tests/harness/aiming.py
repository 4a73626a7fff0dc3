"""A perfect aim. It works inside the page, since a ball moves on while a test asks where it is."""

AIM = """(canvas, [offsets, below, gap]) => void (window.aiming = (async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const ball = () => canvas.drawn.circles[0];
    for (const [dx, dy] of offsets) {
        const before = ball().y;
        while (ball().y === before || !(ball().y >= below && ball().y < below + 260)) await frame();
        const box = canvas.getBoundingClientRect(), scale = box.width / canvas.drawn.size[0];
        const clientX = box.x + (ball().x + dx) * scale, clientY = box.y + (ball().y + dy) * scale;
        const place = {clientX, clientY, bubbles: true, pointerId: 1, pointerType: "mouse"};
        const target = document.elementFromPoint(clientX, clientY);
        for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
            target.dispatchEvent(new PointerEvent(type, place));
        }
        await new Promise((done) => setTimeout(done, gap));
        while (below > 300 && ball().y >= below) await frame();
    }
})())"""


def click_at_ball(player, offsets, below=70, gap=0.12, first=lambda: None):
    """Click at each offset from the middle of the first circle on show, once it has passed y = `below`.

    `first` is called when the aim is ready.
    """
    player.canvas.evaluate(AIM, [offsets, below, gap * 1000])
    first()
    player.page.evaluate("window.aiming")
