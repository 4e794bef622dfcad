"""Chat boxes. They answer events and never wait for input, so Run All goes straight past them."""

import random
from collections.abc import Iterable
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from turing.errors import Problem
from turing.game.formats import MAX_LINE
from turing.learning.notebook.bots import Bot, eliza_bot, game_bot
from turing.learning.notebook.showing import PLAIN, note, show
from turing.llm.request import Generate

LINES_SHOWN = 60
REOPENED = "A chat box closes with the notebook. If you see an error, choose Run > Run All Cells."
STYLES = {
    "You": "align-self: flex-end; background: #1d5fd1; color: white",
    "Bot": "align-self: flex-start; background: #e9edf2; color: #111",
    "": "align-self: center; font-style: italic",
}


def reply_of(bot: Bot, message: str) -> tuple[str, str]:
    """Who speaks, and what. An error in a button's code would otherwise be seen by nobody."""
    try:
        reply = bot(message)
    except Problem as problem:
        return "", str(problem)
    except Exception as error:
        return "", f"The bot stopped with {type(error).__name__}: {error}"
    if reply is None:
        return "", "The bot gave nothing back. Does its function return a reply?"
    return "Bot", str(reply)


def bubbles(lines: list[tuple[str, str]], height: str = "auto") -> str:
    shape = "max-width: 80%; margin: 2px; padding: 4px 12px; border-radius: 14px; line-height: 1.5"
    inner = "".join(
        f'<div title="{who}" style="{shape}; {STYLES[who]}">{escape(text)}</div>'
        for who, text in lines
    )
    # A reversed column stays scrolled to its end, with no script.
    return (
        f'<div class="{PLAIN}" role="log" style="display: flex; flex-direction: column-reverse; '
        f'max-width: 36em; height: {height}; overflow-y: auto">'
        f'<div style="display: flex; flex-direction: column">{inner}</div></div>'
    )


def talk(bot: Bot, messages: Iterable[str]) -> None:
    """Send a bot each message in turn, and show the conversation."""
    lines = [line for text in messages for line in (("You", text), reply_of(bot, text))]
    show(bubbles(lines), "\n".join(f"{who}: {text}" for who, text in lines))


class ChatBox:
    def __init__(self, bot: Bot, opening: str) -> None:
        self.bot, self.lines = bot, [("", opening)]
        self.log = widgets.HTML()
        # The text arrives on Enter, or when the box is left, as it is by a click on Send.
        self.entry = widgets.Text(
            placeholder="Type here, then press Enter",
            continuous_update=False,
            layout={"flex": "1 1 auto"},
        )
        self.entry.observe(self.send, "value")
        send = widgets.Button(description="Send", button_style="primary", layout={"width": "6em"})
        layout = {"max_width": "38em", "border": "1px solid #c8ced6", "padding": "6px"}
        self.box = widgets.VBox([self.log, widgets.HBox([self.entry, send])], layout=layout)
        self.draw()

    def open(self) -> None:
        # The note is saved with the notebook, but the box lives only as long as the kernel.
        note(REOPENED)
        display(self.box)

    def send(self, change: dict[str, Any]) -> None:
        if message := change["new"].strip()[:MAX_LINE]:
            self.entry.value = ""
            self.lines.append(("You", message))
            self.draw(("Bot", "…"))
            self.lines.append(reply_of(self.bot, message))
            self.draw()

    def draw(self, *passing: tuple[str, str]) -> None:
        self.log.value = bubbles([*self.lines[-LINES_SHOWN:], *passing], height="14em")


def chat(bot: Bot) -> None:
    """Show a box in which to chat with a bot."""
    ChatBox(bot, "This is a bot. Say something to it.").open()


class GuessingGame(ChatBox):
    def __init__(self, bots: dict[str, Bot]) -> None:
        self.bots, self.right, self.rounds = bots, 0, 0
        self.hidden, self.lines_at_start = random.choice(list(bots)), 1
        super().__init__(bots[self.hidden], "One of the bots below is hiding here. Question it.")
        self.buttons = [widgets.Button(description=name, layout={"width": "auto"}) for name in bots]
        for button in self.buttons:
            button.on_click(lambda clicked: self.guess(clicked.description))
        choices = [widgets.Label("It is:"), *self.buttons]
        self.box.children += (widgets.HBox(choices, layout={"flex_flow": "row wrap"}),)

    def guess(self, name: str) -> None:
        if len(self.lines) == self.lines_at_start:
            self.draw(("", "Ask it something before you guess."))
            return
        self.rounds += 1
        self.right += name == self.hidden
        outcome = f"{'✔ Right' if name == self.hidden else '✘ Wrong'}. It was: {self.hidden}."
        self.lines.append(("", f"{outcome} Score: {self.right} of {self.rounds}. Next round!"))
        self.hidden, self.lines_at_start = random.choice(list(self.bots)), len(self.lines)
        self.bot = self.bots[self.hidden]
        self.draw()


def play(bot: Bot | None = None, model: Generate | None = None) -> None:
    """Question a hidden bot, and guess which it is. Your own bot can be one of them."""
    eliza = eliza_bot()
    # Its capitals would give it away at once.
    bots: dict[str, Bot] = {"ELIZA": lambda message: str(eliza(message)).lower()}
    bots["Scripted character"] = game_bot()
    if model:
        bots["AI in disguise"] = game_bot(model=model)
    if bot:
        bots["My bot"] = bot
    GuessingGame(bots).open()
