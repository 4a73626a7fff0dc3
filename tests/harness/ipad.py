"""Chromium, made to look like Safari on an iPad. It shows what a page asks for, not what an iPad does."""

AS_AN_IPAD = """
Object.defineProperties(navigator, {
    userAgent: { value: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.0 Safari/605.1.15" },
    maxTouchPoints: { value: 5 },
    audioSession: { value: { type: "auto" } },
});
Element.prototype.requestFullscreen = async () => (window.askedForFullScreen = true);
"""


def check_sound_and_full_screen(game):
    """The silent switch does not mute it, and it fills the window without the real full screen."""
    game.root.locator(".gamekit-fill").tap()
    game.root.locator(".gamekit-toolbar[open]").wait_for()
    # Only the top page's session counts in Safari.
    assert game.page.evaluate("navigator.audioSession.type") == "playback"
    assert not game.overlay.evaluate("() => window.askedForFullScreen")
    game.root.locator(".gamekit-fill").tap()
    game.root.locator(".gamekit-toolbar:not([open])").wait_for()
