"""The share of replies that are legal moves in each game, beside a random common word.

The chats are model-written and model-labelled. They are held out: this script prints only totals,
and no skill may be changed to fit one of them. The checkers share no code with the skills. They
judge the form of a move, not whether it is clever.
"""

import json
import random
import re
from collections.abc import Callable
from functools import cache

import emoji

from turing.bots.skills import skill_for, sounds
from turing.game.games import GAMES
from turing.game.room import Line
from turing.game.view import View

Chat = list[tuple[str | None, str]]

# " | " ends a chat, " / " ends a line, "!" marks an announcement, and ">" starts the label.
CHATS = {
    # The word to rhyme with.
    "rhyme-chain": """
        dog>dog | Moon>moon | ok my word is house>house | lets start with tree>tree | sun!>sun
        cake / lake>lake | bed / red / head>head | i'll go first: star>star | ummm boat>boat
        !The first word is: light>light | !The first word is: rain / train / brain lol>brain
        !The first word is: snow / no>no | !The first word is: bell / shell / smell / tell>tell
        hi / hey / ok first word is green>green | what rhymes with money?>money | flower>flower
        hat / cat / new word: fish>fish | pig / big / your turn>big | CAR>car | rhyme with door>door
        mouse / house 🏠>house | i have a cat / it wears a hat>hat | table>table | funny>funny
        nation / station>station | ring / sing / nice one / king>king | sock, rock, clock>clock
        ok ok. phone>phone | my word: school>school | play / day / hmm... say>say | fire>fire
        lets do an easy one, map>map | blue / shoe / are you a bot / no lol / glue>glue | ice.>ice
        jump / bump>bump | the word is "night">night | bread / i got dead>dead | game / same>same
        chair / hair / lol>hair | someone rhyme with snake>snake | ocean>ocean | i choose bear>bear
        wall / ball / tall / fall / call / small>small
    """,
    # The next letter.
    "alphabet-game": """
        apple>b | A - ant / B - bear>c | a for avocado>b | apple / banana / carrot>d | Ant!>b
        !Start at A. The topic is: animals>a | !Start at A. The topic is: food / apple / bagel>c
        !Start at A. The topic is: places / austria / berlin / cairo / denver>e | c is for cat>d
        lets do countries / argentina>b | topic is sports / archery / baseball>c | wolf / xerus>y
        dog / eagle / ferret>g | ok ill start, aardvark>b | melon / nectarine / olive>p | PIZZA>q
        yak / zebra>a | hippo / iguana lol>j | G: grapes>h | kiwi / lemon / your turn>m
        queen / rabbit / snake>t | ant / bee / bee>c | umm elephant>f | hi / hello / a - apricot>b
        tiger / unicorn / vulture / walrus>x | france / germany / nice / hungary>i | ice cream>j
        otter / polar bear>q | Apples are tasty / Bananas are better>c | anna / ben / cara>d
        i got lion>m | d = donkey>e | mango / are you a bot / no / nuts>o | rice / soup / toast>u
        jam / kale / l... lasagna>m | snake / turtle 🐢>u | animals? / sure / alpaca>b
        !Start at A. The topic is: anything / axe / bin / cup / desk / ear>f | v for van>w
        e - egg / f - fig / g - gum>h | house / igloo / jacket>k
    """,
    "emoji-storytelling": """
        🐶🏠 | 🚀🌕👨‍🚀 | 👸🐸💋 | !The story starts: 🐱🎣🐟 | !The story starts: 👽🛸🏫 / 😱🏃
        🍕 | 🌧️☂️ | ok ill start 🦁🌴 | 🧟🧟🏃‍♀️ / 🏠🔒 | 🎂🎉 / 🔥😬 / 🚒 | 🐢🐇🏁 | ⚽🥅😭
        👨‍👩‍👧🚗🏖️ | 🦄 🌈 ✨ | hi / hey / 🐻🍯
        🐍🍎 / lol | 🏴‍☠️🦜💰 / your turn | 😴⏰😱🏫 | 🧑🏽‍🍳🍝
        🇫🇷🥖🗼 | 🎃👻 / 🍬🍬 / 🤢 | 🦷🧚💷 | here goes: 🐘🎪 | 🤖❤️🤖 | 📱💧😭 | 🐔🛣️❓ | ⛷️🌲💥
        🎅🦌🎁 / 🏠🔥 | 🕵️🔎🐾 next | 🐄🛸 / 👨‍🌾😡 / 🚜💨 | 🌱🌻 | 🎮🌙😴 | 🦩🩰 | 🚽🐊 | 🥚🐣🐥
        !The story starts: 🧙🏰🐉 / ⚔️ / 🐉💤 | 🧊🐧 / are you a bot / nope / 🐧🐟 | 🎤🎶👏
        1️⃣2️⃣3️⃣🏃 | 🪁🌬️ what happens next | 🛒🥦😒
    """,
    # The answer, or "?" when it is the replier's turn to ask.
    "riddle-me-this": """
        what has legs but cant walk>table | What has keys but can't open locks?>piano | lets play>?
        you ask one>? | !First riddle: What has hands but cannot clap?>clock | who wants to start>?
        what gets wet while drying?>towel | I have cities but no houses. What am I?>map
        !First riddle: What has a neck but no head? / a giraffe?>bottle | give us a riddle>?
        what has a face and two hands but no arms>clock | whats full of holes but holds water>sponge
        riddle: what can travel the world while staying in a corner>stamp | your turn to ask>?
        what has many teeth but cannot bite / a shark / no>comb | what month has 28 days?>all
        ok heres one what has an eye but cant see>needle | i speak without a mouth what am i>echo
        what can u catch but not throw>cold | the more of me there is the less you see>dark
        what has a head a tail and no legs?>coin | what has a horn but makes no noise>rhino
        why did the chicken cross the road>side | what walks on four legs then two then three?>man
        what needs to be broken before you use it / egg / yes / i dont know any, someone else go>?
        im light as a feather but you cant hold me>breath | what has 88 keys>piano
        what is black when clean and white when dirty>board | WHAT RUNS BUT NEVER WALKS>river
        hi / hey / what has bark but no leaves>dog | what kind of room can you eat?>mushroom
        i go up but never down. what am i>age | what tastes better than it smells?>tongue
        anyone got a riddle?>? | what has words but never talks / a parrot / nope try again>book
        what grows when it eats>fire | what has one foot but no legs>snail
        guess this: white, cold and falls from the sky>snow | what has wings but cant fly>penguin
        what belongs to you but others use it more than you?>name
        what loses its head in the morning and gets it back at night>pillow
        what goes up when rain falls>umbrella
    """,
    # What the sentence needs next: a verb, a noun (or adjective) or a clause.
    "finish-my-sentence": """
        my favourite thing is...>noun | If I could fly I would...>verb | i hate it when...>clause
        !Finish this: The worst thing about Mondays is...>noun | i love…>noun
        !Finish this: When I am old I will...>verb | the best pizza topping is>noun
        !Finish this: I could never live without... / my phone. tomorrow i want to...>verb
        yesterday i went to the...>noun | i cant sleep because..>clause | every morning i...>verb
        my teacher is...>noun | I'm scared of...>noun | one day i will ___>verb | MY HERO IS...>noun
        finish this: the sky is full of...>noun | i wish i had...>noun | never trust a...>noun
        life would be easier if...>clause | on saturdays i like to...>verb | summer is for...>noun
        hi / hey / my dream car is...>noun | i opened the fridge and saw...>noun
        chips. the worst smell is...>noun | i am happiest when...>clause | if i was a cat id...>verb
        the secret to life is....>noun | i really need to... / your turn>verb
        my mum always says that...>clause | for my birthday i want...>noun
        nobody should ever...>verb | ok so the dog barked because...>clause
        the last thing i ate was...>noun | I'd pay £100 to...>verb | before bed i have to>verb
        i laughed so hard when... / lol>clause | our school needs more...>noun
        when it rains i usually...>verb | the monster was made of...>noun
        it would be funny if...>clause | i like... / dogs. i dont like...>noun
    """,
    # A word that shows each choice.
    "would-you-rather": """
        wyr eat a bug or lick a shoe>bug shoe | pizza or burgers?>pizza burgers
        cats or dogs>cats dogs | Would you rather be rich or famous?>rich famous
        would u rather lose ur phone or ur wallet>phone wallet | WYR swim or run>swim run
        !Would you rather fly or be invisible?>fly invisible | tea or coffee??>tea coffee
        !Would you rather visit the past or the future? / past for sure>past future
        xbox or ps5>xbox ps5 | fly obviously. would you rather be a shark or an eagle?>shark eagle
        marvel or dc lol>marvel dc | would you rather have no elbows or no knees>elbows knees
        ok my turn, beach or mountains?>beach mountains | hi / hey / wyr be tall or short>tall short
        would you rather die in lava or ice>lava ice | do you prefer maths or english>maths english
        would you rather fight 100 ducks, or 1 horse?>ducks horse | sweet or salty>sweet salty
        would you rather cut your own hair or let your dad do it>hair dad
        messi or ronaldo / lol>messi ronaldo | wud u rather be blind or deaf>blind deaf
        would you rather... live on mars or the moon>mars moon | rather be a bee or an ant?>bee ant
        Would you rather never shower or never brush your teeth?>shower teeth
        heres a hard one: no music or no games>music games | morning or night?>morning night
        wyr have $1m now or $10m later>now later | which is better, summer or winter?>summer winter
        would you rather sneeze every time you talk or cough when you laugh>sneeze cough
        wyr be a ghost or a zombie / your turn>ghost zombie | wyr walk or cycle, and why>walk cycle
        would you rather be alone forever or never be alone>forever never
        would you rather have a pet lion or a pet wolf? 🦁>lion wolf | wyr ski or surf?>ski surf
        wyr sing or dance / sing cos i cant dance / dance>sing dance | books vs films>books films
        would you rather read or write>read write
        would you rather eat only soup or only cereal for a year>soup cereal
        i pick dogs because theyre loyal. wyr be a king or a pirate>king pirate
    """,
    "story-continuation": """
        once upon a time there was a dragon | There was a boy named Max. | a cat walked into a shop
        !The story starts: A penguin walked into the library. | it was a dark and stormy night
        !The story starts: The parcel on the doorstep was ticking. / mum picked it up
        Lily opened the box | !The story starts: The school bus took a wrong turn into the forest.
        i woke up in a cave | the knight drew his sword / the troll laughed | bob went to the moon
        one day a potato came to life | hi / hey / ok so there was this old wizard
        she ran as fast as she could | the robot said "i am human" | two brothers lived on a farm
        we were camping when we heard a growl | A girl found a key. / It was glowing. / your turn
        the plane crashed on an island / everyone survived / lol | my hamster escaped last night
        the door creaked open | suddenly the floor turned to lava | the detective looked at the body
        there once was a frog who couldnt jump | aliens landed in london | Jake and Emma got lost
        a hedgehog wanted to be a singer / but he was shy | the cake exploded
        !The story starts: Grandma had never told anyone about the map. / until today
        THE ZOMBIES WERE COMING | the princess saved herself / then she stole a horse
        in a galaxy far away lived a tiny worm | the teacher turned into a bat
        a man bought a haunted toaster | he opened the letter and gasped | our ship began to sink
        the pirates found an island / are you a bot / no / they started digging
        long ago a giant lived under a bridge | the phone rang at midnight | steve mined a diamond
        a storm was coming and the sheep knew it
    """,
}


def cases(text: str) -> list[tuple[Chat, str]]:
    found = []
    for case in re.split(r" \| |\n", text.strip()):
        lines, _, label = case.strip().partition(">")
        chat = [
            (None, line[1:]) if line[0] == "!" else (("Tom", "Ava", "Kai")[place % 3], line)
            for place, line in enumerate(lines.split(" / "))
        ]
        found.append((chat, label))
    return found


CASES = {game: cases(text) for game, text in CHATS.items()}
PROMPTS: dict[str, list[Chat]] = {game: [chat for chat, _ in CASES[game]] for game in CASES}

SMALL_WORDS = {"a", "an", "the", "and", "to", "of", "in", "on", "was", "is", "ok", "um", "lol"}
SUBJECTS = {"i", "we", "he", "she", "they", "it", "you"}
DETERMINERS = {"a", "an", "the", "my", "your", "some", "one"}
PLAIN_VERBS = {"be", "go", "eat", "buy", "get", "make", "build", "hide", "learn", "stay", "ban"}


def tokens(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub("['’]", "", text.lower()))


def said_in(chat: Chat) -> set[str]:
    return {word for _, text in chat for word in tokens(text)}


@cache
def real_words() -> set[str]:
    return {*sounds.dictionary(), *sounds.word_numbers("graded_words.txt.gz")}


@cache
def common_words() -> list[str]:
    return sounds.common_words()[:3000]


def rhyming_parts(word: str) -> set[str]:
    spoken = sounds.dictionary().get(word, "").split(",")
    tails = (re.search(r"\w+[12][^12]*$", way) for way in spoken)
    return {re.sub(r"\d", "", tail[0]) for tail in tails if tail}


def is_rhyme(text: str, chat: Chat, word: str) -> bool:
    new = [w for w in tokens(text) if w not in SMALL_WORDS][-1:]
    return any(w not in said_in(chat) and rhyming_parts(w) & rhyming_parts(word) for w in new)


def is_next_letter(text: str, chat: Chat, letter: str) -> bool:
    named = [w for w in tokens(text) if len(w) > 1 and w not in SMALL_WORDS | {"for"}]
    return bool(named) and named[0][0] == letter and named[0] in real_words()


def is_emoji_only(text: str, chat: Chat, _: str) -> bool:
    is_new = all(text != line for _, line in chat)
    return is_new and emoji.emoji_count(text) > 0 and not emoji.replace_emoji(text).strip(" .!?")


def is_riddle_move(text: str, chat: Chat, answer: str) -> bool:
    said = tokens(text)
    asks = len(said) >= 5 and bool({"what", "whats", "which", "why"} & set(said))
    if answer == "?":
        return asks
    sounds_like_a_guess = "?" in text or bool({"a", "an", "the", "your", "it", "maybe"} & set(said))
    return answer in text.lower() or (sounds_like_a_guess and not asks and len(said) <= 8)


def is_ending(text: str, chat: Chat, needs: str) -> bool:
    said = tokens(text)
    ending = tokens(re.split(r"[.!?…]", text)[0])
    # Some players type the beginning out again before they finish it.
    for beginning in (tokens(re.split(r"[.:] (?=\w)", line)[-1]) for _, line in chat):
        if ending[: len(beginning)] == beginning:
            ending = ending[len(beginning) :]
    if len(said) < 2 or not ending:
        return False
    if needs == "verb":
        return ending[0] not in DETERMINERS | SUBJECTS and not re.fullmatch(r"\w{3,}ing", ending[0])
    if needs == "noun":
        return ending[0] not in SUBJECTS | PLAIN_VERBS
    return len(ending) >= 3 and ending[0] not in PLAIN_VERBS


def is_choice(text: str, chat: Chat, choices: str) -> bool:
    answer = tokens(re.split(r"would (?:you|u) rather|wyr", text.lower())[0])
    chosen = [choice for choice in choices.split() if choice in answer]
    return len(chosen) == 1 or (len(chosen) == 2 and "or" not in answer)


def is_story_sentence(text: str, chat: Chat, _: str) -> bool:
    said = tokens(text)
    carries_on = set(said) & ((said_in(chat) - SMALL_WORDS) | SUBJECTS)
    return len(said) >= 4 and bool(carries_on) and all(said != tokens(line) for _, line in chat)


CHECKERS = {
    "rhyme-chain": is_rhyme,
    "alphabet-game": is_next_letter,
    "emoji-storytelling": is_emoji_only,
    "riddle-me-this": is_riddle_move,
    "finish-my-sentence": is_ending,
    "would-you-rather": is_choice,
    "story-continuation": is_story_sentence,
}


def measure(reply: Callable[[str, Chat, int], str]) -> dict[str, float]:
    """The share of legal moves in each game. The replier is new to the chat; silence is a miss."""
    shares = {}
    for game, labelled in CASES.items():
        legal = [
            CHECKERS[game](reply(game, chat, seed), chat, label)
            for seed, (chat, label) in enumerate(labelled)
        ]
        shares[game] = round(sum(legal) / len(legal), 3)
    return shares


def skill_move(game: str, chat: Chat, seed: int) -> str:
    lines = tuple(Line(n, speaker, text, at=n) for n, (speaker, text) in enumerate(chat, 1))
    view = View(GAMES[game], "Noor", ("Tom", "Ava", "Kai", "Noor"), lines, len(lines), 0)
    return skill_for(game).move(view, random.Random(seed)) or ""


def random_word(game: str, chat: Chat, seed: int) -> str:
    return random.Random(seed).choice(common_words())


def main() -> None:
    skills, baseline = measure(skill_move), measure(random_word)
    for game, chats in PROMPTS.items():
        print(
            f"{game:20}{len(chats)} chats: {skills[game]:4.0%}, random word {baseline[game]:4.0%}"
        )
    print(
        json.dumps({"skills": skills, "random_word": baseline, "met": min(skills.values()) >= 0.9})
    )


if __name__ == "__main__":
    main()
