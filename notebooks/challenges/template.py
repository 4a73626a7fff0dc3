"""A start for challenges of your own. Copy this file under another name, such as bonus.py, and change it.

Then put this in a cell of any notebook that has a `game`, under the words of the challenge:

    from challenges.bonus import challenge as bonus

    bonus(1)
"""

from gamekit.teaching import Challenges, Trial

challenges = Challenges()


@challenges.add(
    "Greet the player",
    "Which function runs once, when the game starts?",
    'world.say("Hello!") shows a message.',
)
def greets(trial: Trial) -> None:
    play = trial.play()
    said = play.message or ""
    trial.expect("hello" in said.lower(), "A message with the word Hello.", said or "No message.")


@challenges.add(
    "A secret key: C gives 10 points",
    "A function key(world, name) hears each key. Give it to Game, as key=key.",
    'Inside it, begin with: if name == "c":',
)
def has_secret_key(trial: Trial) -> None:
    play = trial.play()
    for name, wanted in [("c", 10), ("x", 0)]:
        trial.did(f"I pressed {name.upper()}.")
        before = play.world.score
        play.key(name)
        gained = play.world.score - before
        trial.expect(gained == wanted, f"{wanted} more points.", f"{gained} more points.")


challenge = challenges.show
