"""Fresh names for seats. Bots and people draw from the same list."""

from collections.abc import Collection, Iterable
from random import Random

# Short first names that are not everyday words, so that chat about a player is unambiguous.
NAMES = """
    Addy Adi Aiden Aki Alba Alex Ali Amal Amari Andi Arden Ari Arlo Asha Avery Bailey Bao Billie
    Blair Blake Bobbie Bryn Caden Cal Cam Carey Casey Charlie Chris Cleo Cody Corey Dana Dani Dara
    Darcy Devon Dylan Eden Eli Ellis Emery Emi Enzo Erin Evan Ezra Finley Finn Flynn Frankie Gabi
    Gio Hadley Hana Harley Harper Hayden Idris Imani Indy Ira Isa Ivo Izzy Jaden Jai Jamie Jesse
    Jin Jody Jordan Jude Jules Juno Kai Kamal Kelly Kenzie Kerry Kim Kiran Kyle Lani Leo Leslie
    Lex Lior Logan Lou Luca Maddy Malik Marley Mel Mika Milo Mina Morgan Nadia Nat Nico Nikki Noa
    Noel Noor Nova Oli Omar Parker Perry Quinn Rafi Ravi Reese Remy Ren Riley Rio Robin Ronnie Rory
    Rowan Sacha Sam Sami Shay Sid Skyler Stevie Suki Taj Tal Taylor Teagan Theo Toby Toni Tyler Val
    Vic Wren Yael Yuki Zain Zara Ziggy Zuri
""".split()  # noqa: SIM905


class AliasDeck:
    """Hands out the least-used names, leaving last round's and classmates' real ones for last."""

    def __init__(self, real_names: Iterable[str], last_round: Collection[str], rng: Random) -> None:
        real = {word for name in real_names for word in name.casefold().split()}
        self.uses = {name: (name in last_round) + 100 * (name.casefold() in real) for name in NAMES}
        self.rng = rng

    def draw(self, count: int, never: Collection[str]) -> list[str]:
        shuffled = [name for name in self.rng.sample(NAMES, len(NAMES)) if name not in never]
        drawn = sorted(shuffled, key=self.uses.__getitem__)[:count]
        for name in drawn:
            self.uses[name] += 2
        return self.rng.sample(drawn, count)


MOODS = """
    Bold Brave Breezy Bright Calm Clever Cosmic Curious Daring Eager Gentle Happy Jolly Keen Lucky
    Merry Mighty Nimble Noble Quick Quiet Sunny Swift Wise Witty Zesty
"""
CREATURES = dict(
    pair.split(":")
    for pair in """
    Badger:🦡 Bee:🐝 Camel:🐫 Dolphin:🐬 Eagle:🦅 Kangaroo:🦘 Fox:🦊 Gecko:🦎 Hedgehog:🦔
    Llama:🦙 Octopus:🐙 Otter:🦦 Owl:🦉 Panda:🐼 Parrot:🦜 Peacock:🦚 Penguin:🐧 Rabbit:🐰
    Shark:🦈 Swan:🦢 Tiger:🐯 Turtle:🐢 Unicorn:🦄 Wolf:🐺 Zebra:🦓 Dragon:🐲 Flamingo:🦩
    Koala:🐨 Lion:🦁 Raccoon:🦝
    """.split()  # noqa: SIM905
)


NUMBERS = range(10, 69)
PEN_NAMES = len(MOODS.split()) * len(CREATURES) * len(NUMBERS)
STRIDE = 28447
"""It shares no factor with PEN_NAMES, so its multiples reach every name before any repeats."""


def pen_name(rng: Random) -> str:
    """A name for the lobby."""
    return numbered_pen_name(rng.randrange(PEN_NAMES))


def numbered_pen_name(n: int) -> str:
    moods = MOODS.split()
    rest, mood = divmod(n * STRIDE % PEN_NAMES, len(moods))
    number, creature = divmod(rest, len(CREATURES))
    return f"{moods[mood]} {list(CREATURES)[creature]} {NUMBERS[number]}"


def creature_of(pen_name: str) -> str:
    return CREATURES[pen_name.split()[1]]
