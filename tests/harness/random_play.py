"""nbval never clicks, and cannot see an error beside a game. So its kernels run this as they start."""


def play_every_game_at_random():
    from gamekit.engine.history.state import leaving_no_trace
    from gamekit.engine.random_play import play_at_random
    from gamekit.host import host, set_host
    from gamekit.teaching.cards import MistakeCard

    run_tool = host().run_tool

    def play(game):
        with leaving_no_trace(game.session.rules):
            play_at_random(game.headless(seed=0))

    def run_or_raise(tool):
        result = run_tool(tool)
        assert not isinstance(result, MistakeCard), result
        return result

    set_host(game_made=play, run_tool=run_or_raise)


if __name__ == "__main__":
    play_every_game_at_random()
