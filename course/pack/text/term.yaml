parts:
  - title: "Part one: change games"
    lessons: [1, 2, 3, 5]
  - title: "Part two: write programs"
    lessons: [7, 8, 9, 10]

short_path: [1, 7, 8, 9]

# The least percentage for each.
grades:
  "2 pass": 35
  "3 fair": 50
  "4 good": 70
  "5 very good": 85
  "6 excellent": 95

advice:
  - "Do the core yourself first, on a school computer."
  - "An edit does nothing until its cell is run with Shift+Enter. After a change to `start`, press **Restart** too."
  - "Before you help, have the pupil read the card aloud: what it did, what it expected, and what it saw. Then **Show a hint**."
  - "To mend a wrecked cell, press Ctrl+Z, or copy its first version from under it."
  - "Decimals take a dot, not a comma. One Backspace too many puts a line outside its function."
  - "A wrong prediction is useful. Ask what the pupil expected, and go through the steps together."
  - "Use a lesson's paper sheet as homework, as revision for the test, or when the network is down."

marking:
  trace: "A point for each right row. After a slip, give the points for rows that follow rightly from it."
  order: "Two points for an order that works, or one if a single line is out of place. A point for the indents."
  mend: "A point each for the line's number, the repair and the reason."
  write: "A point each for the starting value, the loop, the condition, the update and the `return`. Forgive a missing colon."

# Some lesson must set each word in bold.
glossary:
  "cell": "A box of code in a notebook. Shift+Enter runs it."
  "variable": "A name for a value, such as `score`."
  "assignment": "It works out the right side, and gives that value to a variable: `score = score + 1`."
  "statement": "One step of a program. An `if` statement chooses which lines run."
  "condition": "A question whose answer is `True` or `False`: `lives == 0`."
  "indent": "Spaces before a line. They show which `if`, loop or function it belongs to."
  "function": "Lines with a name, made with `def`. They run when the function is called."
  "list": "Many items in order: `[4, 7, 1]`."
  "coordinates": "A place on the screen. `x` grows to the right, and `y` downwards."
  "bug": "A mistake that makes a program do something other than was meant."
  "parameter": "A name in the brackets of a `def`. Each call gives it a value."
  "index": "An item's number in a list or a string, counted from 0."
  "loop": "It repeats lines: `for` once for each item, and `while` as long as a condition holds."
  "state": "All that a program remembers at one moment."
  "string": "Text in quotes: `\"cat\"`."
  "event": "Something that happens, and that a function can be called for."
  "argument": "A value in the brackets of a call: 20 in `size(20)`."
  "algorithm": "Exact steps that solve a problem."
  "type": "The kind of a value: `int`, `float`, `str` or `bool`, for example."
  "return": "To end a function, and give a value to the line that called it."
  "traceback": "Python's report of an error. Its last line says what went wrong."
  "linear search": "Trying every place in turn."
  "binary search": "Trying the middle of sorted data, and dropping the wrong half. Also called halving."
  "nested": "One inside another, as a loop in a loop."
  "remainder": "What is left after dividing: `14 % 4` is 2."
  "divisor": "A number that divides another with no remainder."
  "prime": "A number with exactly two divisors."
  "greatest common divisor": "The largest number that divides two others. Euclid's algorithm finds it."
  "bit": "One digit of a binary number: 0 or 1."
  "recursion": "A function's calling itself, on an easier case."
  "method": "A function that is called with a dot: `text.upper()`."
  "cipher": "A way to hide a message. Its key says exactly how."
  "dictionary": "Values kept under names: `{\"A\": 2, \"B\": 1}`."
  "slice": "A piece of a string: `text[2:5]` has indexes 2, 3 and 4."
  "pattern": "The text that a search looks for."
