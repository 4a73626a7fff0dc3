# %% [markdown] needs=[8]
# # Number locks
#
# <img src="art/preview-locks.png" width="190" align="right" style="margin-left: 12px" alt="A panel of numbered keys beside a safe with five bolts">
#
# The safe has five locks, and each is a riddle. Open them by hand. Then teach a robot, and give it **BIG** numbers.
#
# **Press Start, at the top** (or Run > Run All Cells). Click the game. Light the right keys, and press **OPEN**.

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
import math
from random import choice, randint, sample
from typing import Any

from gamekit import Game, Mouse, Screen, World, palette, step_through, translate

from challenges.v3.number_locks import challenge

# %% [markdown]
# ## 1. What is left over?
#
# Share 14 coins among 4 friends. Each gets `14 // 4`, which is 3. The **remainder** is `14 % 4`, which is 2.
#
# **Challenge 1 ★** What will this code print?

# %%
challenge(1, "3 2 0")

# %% [markdown]
# 4 is a **divisor** of 12, because `12 % 4` is 0. A comparison such as `coins == 0` is already `True` or `False`, so you can return it.
#
# **Challenge 2 ★** Return `True` if `key` is a divisor of `number`, and otherwise `False`.


# %% tags=["rules"]
def divides(key: int, number: int) -> bool:
    # BEGIN ANSWER 2
    return number % key == 0
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(2)

# %% [markdown]
# ## 2. Build a list
#
# `keys = []` makes an empty list. `keys.append(5)` adds 5 at its end.
#
# **Challenge 3 ★★** Put the lines in order, so that they print only `[3, 6, 9]`.

# %%
challenge(
    3,
    """
keys = []
for key in range(1, 10):
    if key % 3 == 0:
        keys.append(key)
print(keys)
""",
)

# %% [markdown]
# ## 3. The divisor lock
#
# **Challenge 4 ★★** Return a list of all the divisors of `number`. So `divisors(6)` returns `[1, 2, 3, 6]`.
# Then choose lock **1** in the game, and press **ROBOT**.


# %% tags=["rules"]
def divisors(number: int) -> list[int]:
    # BEGIN ANSWER 4
    found = []
    for key in range(1, number + 1):
        if divides(key, number):
            found.append(key)
    return found
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(4)

# %% [markdown]
# ## 4. The digit lock
#
# `% 10` gives the last **digit** of a number. `// 10` cuts that digit off.
#
# **Challenge 5 ★** What will this code print?

# %%
challenge(5, "2 47 7")

# %% [markdown]
# **Challenge 6 ★★** Write this algorithm, which adds up a number's digits. Then send the robot to lock **2**.
#
# 1. Set `total` to 0.
# 2. While `number` is more than 0: add its last digit to `total`, and cut that digit off.
# 3. Return `total`.


# %% tags=["rules"]
def digit_sum(number: int) -> int:
    # BEGIN ANSWER 6
    total = 0
    while number > 0:
        total = total + number % 10
        number = number // 10
    return total
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(6)

# %% [markdown] tags=["core-end"]
# Press **BIG**. Who is faster now: you, or your robot?
#
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 7 ★★** Return the number with its digits backwards. So 472 gives 274, and 120 gives 21.


# %%
def backwards(number: int) -> int:
    # BEGIN ANSWER 7
    result = 0
    while number > 0:
        result = result * 10 + number % 10
        number = number // 10
    return result
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(7)

# %% [markdown]
# **Challenge 8 ★★** 6 is **perfect**: its smaller divisors add up to it, as 1 + 2 + 3. Return `True` if `number` is perfect, and otherwise `False`.


# %%
def is_perfect(number: int) -> bool:
    # BEGIN ANSWER 8
    total = 0
    for key in divisors(number):
        if key < number:
            total = total + key
    return total == number
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(8)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The first 45 minutes end here.** Press **My work > Save my work** (or File > Download). For your teacher, press **Hand in**.
# Next time, press **Start**.
#
# ---

# %% [markdown]
# ## 5. The prime lock
#
# A **prime** has exactly two divisors: 1 and itself. The first primes are 2, 3, 5 and 7.
#
# **Challenge 9 ★★** This function says that 9 is a prime! Go through the steps below to see why. Then mend it.


# %% tags=["rules"]
def is_prime(number: int) -> bool:
    if number < 2:
        return False
    for key in range(2, number):  # noqa: SIM110
        if number % key == 0:
            return False
        # BEGIN ANSWER 9
        # INSTEAD
        # else:
        #     return True
        # END ANSWER
    return True


# %%
step_through(is_prime, 9)

# %%
challenge(9)

# %% [markdown]
# **Challenge 10 ★★** Make a new list, `primes`, with only the primes from `keys`. Return it. Then send the robot to lock **3**.


# %% tags=["rules"]
def primes_in(keys: list[int]) -> list[int]:
    # BEGIN ANSWER 10
    primes = []
    for key in keys:
        if is_prime(key):
            primes.append(key)
    return primes
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(10)

# %% [markdown]
# ## 6. Euclid's lock
#
# 6 is the largest number that divides both 30 and 12. It is their **greatest common divisor**, or GCD.
#
# <img src="art/locks-euclid.svg" width="420" alt="Two squares of 12 are cut from a rectangle of 30 by 12. Two squares of 6 fill the rest exactly.">
#
# **Euclid's algorithm** finds it fast. Cut off squares, and do the same with what is left. The last square fits exactly.
#
# **Challenge 11 ★** What will this code print?

# %%
challenge(11, "15 5 0")

# %% [markdown]
# **Challenge 12 ★★** Write this algorithm. Then send the robot to lock **4**.
#
# 1. While `b` is not 0 (write `!=`):
#     - Set `rest` to the remainder of `a` divided by `b`.
#     - Set `a` to `b`. Then set `b` to `rest`.
# 2. Return `a`.


# %% tags=["rules"]
def gcd(a: int, b: int) -> int:
    # BEGIN ANSWER 12
    while b != 0:
        rest = a % b
        a = b
        b = rest
    return a
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(12)

# %% [markdown]
# ## 7. The binary lock
#
# Computers write numbers in **binary**, with only 0 and 1. Each such digit is a **bit**, worth twice the one on its right.
#
# <img src="art/locks-binary.svg" width="420" alt="Four lamps are worth 8, 4, 2 and 1. They show 1, 1, 0, 1, which is 13.">
#
# `% 2` gives the last bit, and `// 2` cuts it off. `bits.insert(0, bit)` puts `bit` at index 0: the **front** of the list.
#
# **Challenge 13 ★★★** Return a list of the bits of `number`, which is at least 1. So 13 gives `[1, 1, 0, 1]`. It is much like `digit_sum`.


# %% tags=["rules"]
def to_binary(number: int) -> list[int]:
    # BEGIN ANSWER 13
    bits: list[int] = []
    while number > 0:
        bits.insert(0, number % 2)
        number = number // 2
    return bits
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(13)

# %% [markdown] tags=["core-end"]
# Press **BIG**, and then **ROBOT**. Watch your program open the whole safe!
#
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 14 ★★** Go the other way. Return the number that a list of bits stands for.


# %%
def from_binary(bits: list[int]) -> int:
    # BEGIN ANSWER 14
    number = 0
    for bit in bits:
        number = number * 2 + bit
    return number
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(14)

# %% [markdown]
# **Challenge 15 ★★★** Return the primes that multiply to make `number`, smallest first. So 60 gives `[2, 2, 3, 5]`.


# %%
def prime_factors(number: int) -> list[int]:
    # BEGIN ANSWER 15
    factors = []
    key = 2
    while number > 1:
        if number % key == 0:
            factors.append(key)
            number = number // key
        else:
            key = key + 1
    return factors
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(15)

# %% [markdown]
# **Challenge 16 ★★★** The **Fibonacci numbers** begin 1, 1, 2, 3, 5. Each next one is the sum of the two before it. Return a list of the first `count` of them.


# %%
def fibonacci(count: int) -> list[int]:
    # BEGIN ANSWER 16
    numbers = []
    for i in range(count):
        if i < 2:
            numbers.append(1)
        else:
            numbers.append(numbers[i - 1] + numbers[i - 2])
    return numbers
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(16)

# %% [markdown]
# ## 8. A function that calls itself
#
# That is called **recursion**. The function answers the smallest case at once. For any other, it asks itself an easier question.
#
# ```python
# def count_digits(number):
#     if number < 10:
#         return 1
#     return 1 + count_digits(number // 10)
# ```
#
# **Challenge 17 ★★★** Write Euclid's algorithm with recursion. If `b` is 0, the answer is `a`. Otherwise it is the GCD of `b` and `a % b`.


# %%
def euclid(a: int, b: int) -> int:
    # BEGIN ANSWER 17
    if b == 0:
        return a
    return euclid(b, a % b)
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(17)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The second 45 minutes end here.** Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# Still stuck after all the hints? See the [answers](solutions/09_number_locks.ipynb).
#
# Next game: [Secret messages](10_secret_messages.ipynb)
#
# ---
#
# ## The rest of the game
#
# You do not need to read this code. To look inside, click a grey line.


# %% tags=["rules", "folded"]
# The five riddles. Each gives its numbers, its keys, and the keys that open it.
Riddle = tuple[list[int], list[int], list[int]]


def hide_among(right: list[int], others: Any) -> list[int]:
    return sorted(right + sample([key for key in others if key not in right], 20 - len(right)))


def divisor_riddle(big: bool) -> Riddle:
    number = math.prod(sample([3, 7, 11, 13, 17, 19], 3)) if big else choice([12, 16, 18, 20])
    right = [key for key in range(1, number + 1) if number % key == 0]
    return [number], hide_among(right, range(1, 300, 2) if big else range(1, 21)), right


def digit_riddle(big: bool) -> Riddle:
    total = randint(20, 26) if big else randint(7, 11)
    pool = sample(range(10000, 100000), 600) if big else range(10, 100)
    fits = [key for key in pool if sum(map(int, str(key))) == total]
    right = sample(fits, min(4, len(fits)))
    return [total], hide_among(right, [key for key in pool if key not in fits]), right


def prime_riddle(big: bool) -> Riddle:
    first = 2 * randint(500, 2000) + 1
    keys = list(range(first, first + 40, 2) if big else range(1, 21))
    return [], keys, [key for key in keys if key > 1 and all(key % n for n in range(2, math.isqrt(key) + 1))]


# %% tags=["rules", "folded"]
# Two more riddles, and the words for all five
def euclid_riddle(big: bool) -> Riddle:
    answer = randint(101, 999) if big else randint(4, 9)
    numbers = [answer * times for times in sample([34, 55, 89, 97] if big else [2, 3, 5, 7], 2)]
    return numbers, hide_among([answer], range(101, 1000) if big else range(1, 21)), [answer]


def binary_riddle(big: bool) -> Riddle:
    number = randint(500000, 999999) if big else randint(70, 250)
    keys = [2**place for place in reversed(range(20 if big else 10))]
    return [number], keys, [key for key in keys if number & key]


def clue_for(lock: int, numbers: list[int]) -> str:
    if lock == 0:
        return translate(f"Light every number\nthat divides {numbers[0]}.")
    if lock == 1:
        return translate(f"Light every number whose\ndigits add up to {numbers[0]}.")
    if lock == 2:
        return translate("Light every prime: a number\nwith exactly two divisors.")
    if lock == 3:
        return translate(f"Light the largest number that\ndivides both {numbers[0]} and {numbers[1]}.")
    return translate(f"Light the numbers\nthat add up to {numbers[0]}.")


# %% tags=["rules", "folded"]
# Choosing a safe, a lock and a key
def start(world: World) -> None:
    new_safe(world, False)


def new_safe(world: World, big: bool) -> None:
    makers = [divisor_riddle, digit_riddle, prime_riddle, euclid_riddle, binary_riddle]
    world.riddles = [make(big) for make in makers]
    world.opened, world.bolts = [False] * 5, [0.0] * 5
    choose_lock(world, 0)


def choose_lock(world: World, lock: int) -> None:
    world.lock, world.lit, world.plan = lock, [], []
    world.robot, world.moving_on, world.wait = False, False, 0
    world.words = translate("Which keys\nwill open it?")


def key_corner(place: int) -> tuple[int, int]:
    return 26 + 77 * (place % 5), 146 + 57 * (place // 5)


def click(world: World, mouse: Mouse) -> None:
    for place, key in enumerate(world.riddles[world.lock][1]):
        x, y = key_corner(place)
        if x <= mouse.x < x + 72 and y <= mouse.y < y + 52 and not (world.robot or world.moving_on):
            press_key(world, key)


def press_key(world: World, key: int) -> None:
    world.lit = sorted(set(world.lit) ^ {key})
    world.sound(["C4", "D4", "E4", "G4", "A4", "C5", "D5", "E5"][len(world.lit) % 8])


# %% tags=["rules", "folded"]
# Trying the handle
def press_open(world: World) -> None:
    if not (world.robot or world.moving_on):
        try_lock(world)


def try_lock(world: World) -> None:
    right = world.riddles[world.lock][2]
    wrong = [key for key in world.lit if key not in right]
    if wrong:
        jam(world, translate(f"{wrong[0]}\ndoes not fit."))
    elif len(world.lit) < len(right):
        jam(world, translate(f"Keys missing:\n{len(right) - len(world.lit)}"))
    else:
        world.opened[world.lock] = True
        world.pop(529, 292, palette.SUN)
        if all(world.opened):
            world.words, world.robot = translate("The safe\nis open!"), False
            world.sound("win")
        else:
            world.words, world.moving_on, world.wait = translate("Click!\nThat fits."), True, 1.2
            world.sound("correct")


def jam(world: World, words: str) -> None:
    world.words, world.robot = words, False
    world.sound("wrong")


# %% tags=["rules", "folded"]
# The robot sees the riddle and the keys, and asks your functions which to press
def robot_keys(lock: int, numbers: list[int], keys: list[int]) -> Any:
    if lock == 0:
        return divisors(numbers[0])
    if lock == 1:
        sums: list[Any] = [digit_sum(key) for key in keys]
        return None if None in sums else [keys[i] for i in range(len(keys)) if sums[i] == numbers[0]]
    if lock == 2:
        return primes_in(keys)
    answer: Any = gcd(numbers[0], numbers[1]) if lock == 3 else to_binary(numbers[0])
    if lock == 3:
        return None if answer is None else [answer]
    if not isinstance(answer, list):
        return None
    return [2**place for place, bit in enumerate(reversed(answer)) if bit == 1]


def send_robot(world: World) -> None:
    choose_lock(world, world.lock)
    numbers, keys = world.riddles[world.lock][:2]
    plan = robot_keys(world.lock, numbers, list(keys))
    name = ["divisors", "digit_sum", "primes_in", "gcd", "to_binary"][world.lock]
    if not isinstance(plan, list):
        jam(world, translate(f"I need your\n{name}!"))
    elif any(key not in keys for key in plan):
        strange = next(key for key in plan if key not in keys)
        jam(world, translate(f"There is no\nkey {strange!r:.12}."))
    else:
        world.plan, world.robot = [key for key in keys if key in plan], True
        world.words = translate(f"I am using\n{name}.")


# %% tags=["rules", "folded"]
# Sliding the bolts, and watching the robot
def update(world: World, dt: float) -> None:
    for lock in range(5):
        if world.opened[lock]:
            world.bolts[lock] = min(1, world.bolts[lock] + 1.5 * dt)
    if not (world.robot or world.moving_on):
        return
    world.wait = world.wait - dt
    if world.wait > 0:
        return
    world.wait = 0.35
    if world.moving_on:
        was_robot = world.robot
        later = [lock % 5 for lock in range(world.lock, world.lock + 5) if not world.opened[lock % 5]]
        choose_lock(world, later[0])
        if was_robot:
            send_robot(world)
    elif len(world.lit) < len(world.plan):
        press_key(world, world.plan[len(world.lit)])
    else:
        try_lock(world)


# %% tags=["rules", "folded"]
# Drawing the riddle and the buttons
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/vault.svg")
    for lock in range(5):
        color = palette.MINT if world.opened[lock] else palette.PAPER
        screen.button(26 + 77 * lock, 20, 72, 42, str(lock + 1), choose_lock, lock, color=color)
    x = 62 + 77 * world.lock
    screen.polygon([(x - 14, 76), (x, 62), (x + 14, 76)], palette.INK)
    clue = clue_for(world.lock, world.riddles[world.lock][0])
    screen.text(216, 93, clue, palette.SUN, 20, width=364, announce=True)
    draw_keys(world, screen)
    draw_safe(world, screen)
    screen.button(10, 390, 170, 42, translate("OPEN"), press_open)
    screen.button(188, 390, 142, 42, "ROBOT", send_robot, color=palette.MINT)
    screen.button(338, 390, 142, 42, translate("SMALL"), new_safe, False, color=palette.PAPER)
    screen.button(488, 390, 142, 42, translate("BIG"), new_safe, True, color=palette.CORAL)


def draw_keys(world: World, screen: Screen) -> None:
    keys = world.riddles[world.lock][1]
    for place, key in enumerate(keys):
        x, y = key_corner(place)
        color, ink = (palette.SUN, palette.INK) if key in world.lit else (palette.NIGHT, palette.PAPER)
        screen.rect(x, y, 72, 52, color, corner=12, outline=palette.INK, thickness=3)
        screen.text(x + 36, y + (19 if world.lock == 4 else 26), str(key), ink, 22, width=62)
        if world.lock == 4:
            screen.text(x + 36, y + 41, str(int(key in world.lit)), ink, 14)
    if world.lock == 4 and len(keys) < 20:
        screen.text(216, 316, f"= {sum(world.lit)}", palette.INK, 44)
    if world.robot and world.lit:
        x, y = key_corner(keys.index(world.lit[-1]))
        screen.image(x + 48, y - 26, 42, 42, "art/robot.svg")


# %% tags=["rules", "folded"]
# Drawing the safe and its keeper
def draw_safe(world: World, screen: Screen) -> None:
    screen.polygon([(512, 80), (544, 80), (532, 102)], palette.PAPER)
    screen.rect(430, 12, 200, 72, palette.PAPER, corner=18)
    screen.text(530, 35, world.words, palette.INK, 22, width=184, announce=True)
    screen.image(480, 104, 100, 100, "art/robot.svg" if world.robot else "art/owl.svg")
    if min(world.bolts) == 1:
        screen.circle(530, 290, 66, palette.INK)
        screen.image(475, 232, 110, 110, "art/chest.svg")
        return
    for lock, slid in enumerate(world.bolts):
        across, down = math.sin(lock * math.tau / 5), -math.cos(lock * math.tau / 5)
        x, y = 530 + across * (74 - 22 * slid), 290 + down * (74 - 22 * slid)
        screen.line(530, 290, x, y, palette.INK, 14)
        color = palette.MINT if world.opened[lock] else palette.CORAL
        screen.circle(x, y, 11, color, outline=palette.INK, thickness=3)
        screen.text(x, y, str(lock + 1), palette.INK, 13)
    screen.image(488, 248, 84, 84, "art/safe-wheel.svg", angle=120 * sum(world.bolts))


# %% tags=["game"]
game = Game(start, draw, update=update, click=click)
game.beside()
