"""The checks for the number locks."""

import math

from gamekit import translate
from gamekit.teaching import Challenges, Trial, brief

challenges = Challenges()

NUMBERS = [7, 10, 25, 120, 472, 1005, 99999]
PAIRS = [(12, 8), (8, 12), (30, 12), (7, 5), (9, 9), (5, 20), (20, 5), (17, 1), (1071, 462)]


def divisors_of(number: int) -> list[int]:
    return [key for key in range(1, number + 1) if number % key == 0]


def prime(number: int) -> bool:
    return len(divisors_of(number)) == 2


def bits_of(number: int) -> list[int]:
    return [int(bit) for bit in f"{number:b}"]


def forbid_shortcuts(trial: Trial, name: str, *words: str) -> None:
    trial.forbid(name, *words, because=translate("Write the steps yourself."))


def expect_keys(trial: Trial, name: str, given: object, right: list[int]) -> None:
    """A lock does not mind in which order its keys are pressed."""
    keys = trial.call(name, given)
    if not (isinstance(keys, list) and len(keys) == len(right) and all(key in keys for key in right)):
        trial.expect(False, brief(right), translate("It returned nothing.") if keys is None else brief(keys))


challenges.predict(
    translate("Share the coins"),
    """
    print(17 // 5)
    print(17 % 5)
    print(20 % 5)
    """,
    translate("How many whole fives fit into 17? How much is left?"),
)


@challenges.add(
    translate("Does it divide?"),
    translate("Which of the two numbers is being shared out? What is left, if the key fits?"),
    translate("Work out number % key, and compare it with 0."),
)
def tells_a_divisor(trial: Trial) -> None:
    cases = [(4, 12), (5, 12), (12, 4), (1, 7), (7, 7), (2, 9), (3, 9)]
    trial.cases("divides", lambda key, number: number % key == 0, cases)


@challenges.order(
    translate("Every third key"),
    """
    keys.append(key)
    print(keys)
    for key in range(1, 10):
    keys = []
    if key % 3 == 0:
    """,
    translate("What must be there before you can add to it? When is the list ready to print?"),
    translate("Make the list before the loop, and print it after the loop, with no indent."),
)
def builds_a_list(trial: Trial) -> None:
    printed = trial.run().printed.strip()
    trial.expect(printed == "[3, 6, 9]", "[3, 6, 9]", printed or translate("It printed nothing."))


@challenges.add(
    translate("All the divisors"),
    translate("Which keys must you try? Is the number one of its own divisors?"),
    translate("Build a list as in challenge 3. Let the keys come from range(1, number + 1)."),
)
def lists_divisors(trial: Trial) -> None:
    for number in [6, 1, 7, 16, 45, 231]:
        expect_keys(trial, "divisors", number, divisors_of(number))


challenges.predict(
    translate("Digit by digit"),
    """
    number = 472
    print(number % 10)
    number = number // 10
    print(number)
    print(number % 10)
    """,
    translate("What is number after the third line?"),
)


@challenges.add(
    translate("Add up the digits"),
    translate("Which sign gives the last digit? What must change, so that the loop can end?"),
    translate("In the loop, add number % 10 to total. Then set number to number // 10."),
)
def adds_digits(trial: Trial) -> None:
    trial.cases("digit_sum", lambda number: sum(map(int, str(number))), [0, *NUMBERS])


@challenges.add(
    translate("A number backwards"),
    translate("You have 27, and the next digit is 4. Which sum makes 274?"),
    translate("For each digit, multiply the result by 10, and then add the digit."),
)
def reverses_digits(trial: Trial) -> None:
    trial.cases("backwards", lambda number: int(str(number)[::-1]), NUMBERS)


@challenges.add(
    translate("Perfect numbers"),
    translate("Which of your functions lists the divisors? Which divisor must you leave out?"),
    translate("Add them up in a loop. After the loop, compare the total with the number."),
)
def tells_perfect(trial: Trial) -> None:
    cases = [1, 2, 6, 7, 12, 24, 28, 120, 496, 8128]
    trial.cases("is_perfect", lambda number: sum(divisors_of(number)) == 2 * number, cases)


@challenges.mend(
    translate("Is 9 a prime?"),
    translate("How many keys does it try before it says True? How many should it try?"),
    translate("return ends the function at once. Say True only after the whole loop: two lines must go."),
)
def tells_primes(trial: Trial) -> None:
    trial.cases("is_prime", prime, [*range(16), 25, 49, 97, 121, 221, 1009])


@challenges.add(
    translate("Pick the primes"),
    translate("Is challenge 9 solved? Which function tells you whether to keep a key?"),
    translate("Begin with primes = []. For each key in keys: if is_prime(key), append the key to primes."),
)
def picks_primes(trial: Trial) -> None:
    for keys in [[4, 5, 6, 7], [8, 10], [1, 2, 3], [9, 15, 11, 25, 29], [1001, 1009]]:
        expect_keys(trial, "primes_in", [*keys], [*filter(prime, keys)])


challenges.predict(
    translate("Smaller and smaller"),
    """
    print(55 % 20)
    print(20 % 15)
    print(15 % 5)
    """,
    translate("How many whole twenties fit into 55? How much is left?"),
)


@challenges.add(
    translate("Euclid's algorithm"),
    translate("Which three lines repeat? Why must rest be worked out before a changes?"),
    translate("The loop is while b != 0: and its first line is rest = a % b."),
)
def finds_the_gcd(trial: Trial) -> None:
    trial.cases("gcd", math.gcd, PAIRS)
    forbid_shortcuts(trial, "gcd", "math")
    # Euclid's own way, by subtraction, is as quick for this pair.
    steps = trial.steps("gcd", 8900, 5500)
    wanted = translate("At most 100 steps. Euclid does not try every key.")
    trial.expect(steps <= 100, wanted, translate("Steps: {count}.", count=steps))


@challenges.add(
    translate("Into binary"),
    translate("Which bit do you get first: the left one or the right one? So where does the next one go?"),
    translate("While number is more than 0, insert number % 2 at index 0. Then halve number with //."),
)
def writes_binary(trial: Trial) -> None:
    trial.cases("to_binary", bits_of, [1, 2, 5, 6, 8, 13, 255, 256, 999999])
    forbid_shortcuts(trial, "to_binary", "bin", "format")


@challenges.add(
    translate("Out of binary"),
    translate("Bits 1, 1 make 3. What do 1, 1, 0 make? And 1, 1, 1?"),
    translate("Begin with 0. For each bit, double the number, and then add the bit."),
)
def reads_binary(trial: Trial) -> None:
    cases = [*map(bits_of, [0, 1, 2, 6, 13, 256, 1000]), [0, 1, 1]]
    trial.cases("from_binary", lambda bits: int("".join(map(str, bits)), 2), cases)


@challenges.add(
    translate("Prime factors"),
    translate("2 divides 60. Which number is left to split up? Could 2 divide that too?"),
    translate("Begin with key 2. If it divides the number, append it and divide. If not, try the next key."),
)
def factorises(trial: Trial) -> None:
    def right(number: int) -> list[int]:
        smallest = divisors_of(number)[1]
        return [number] if smallest == number else [smallest, *right(number // smallest)]

    trial.cases("prime_factors", right, [2, 6, 7, 8, 45, 49, 60, 202, 1001])


@challenges.add(
    translate("Fibonacci numbers"),
    translate("The next number goes at index i. At which indexes are the two before it?"),
    translate("For i of 0 and 1, append 1. After that, append the sum of the items at i - 1 and i - 2."),
)
def lists_fibonacci(trial: Trial) -> None:
    numbers = [1, 1]
    while len(numbers) < 20:
        numbers.append(sum(numbers[-2:]))
    trial.cases("fibonacci", lambda count: numbers[:count], [1, 2, 3, 6, 20])


@challenges.add(
    translate("Euclid, with recursion"),
    translate("Which case needs no more work? With which two arguments does euclid call itself?"),
    translate("You need an if and two returns. The second one returns what euclid returns."),
)
def recurses(trial: Trial) -> None:
    trial.cases("euclid", math.gcd, [(6, 0), *PAIRS])
    trial.require("euclid", "recursion")


challenge = challenges.show
