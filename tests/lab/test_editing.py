import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.played import join_as
from turing.bots import cost, form
from turing.bots.persona import MAX_CHARACTERS, builtin_personas
from turing.classroom.experiments.wording import own_words
from turing.classroom.people import conduct
from turing.classroom.people.learner import Learner
from turing.classroom.safeguarding import inbox
from turing.errors import Problem
from turing.features.lab import contest, own_bots, sharing, tryouts
from turing.features.lab.own_bots import as_persona
from turing.game.moves import Refused

SETTINGS = {setting.path: setting for setting in form.SETTINGS}
STARTS = form.starting_points() | {"blank": form.BLANK}


def with_values(source, **values):
    for path, value in values.items():
        source = form.with_form_value(source, SETTINGS[path.replace("__", ".")], value)
    return source


@pytest.mark.parametrize("name", ["The chameleon", "blank", "ELIZA", "The young inventor"])
def test_filling_in_the_form_as_it_stands_changes_nothing(name):
    source = edited = STARTS[name]
    for setting in form.SETTINGS:
        if setting.widget not in ("story", "fact"):
            edited = form.with_form_value(edited, setting, form.value_in(source, setting))
    assert as_persona(edited).model_dump(exclude={"source"}) == as_persona(source).model_dump(
        exclude={"source"}
    )


def test_every_starting_point_fits_the_lab_and_shows_all_its_facts_with_no_code():
    for source in STARTS.values():
        written, persona = form.readable(source), as_persona(source)
        asked = form.QUESTIONS + form.other_facts(written)
        assert {f"facts.{name}" for name in persona.facts} <= {each.path for each in asked}
        assert not set("${|}") & set("".join(form.shown_value(each, written) for each in asked))
        assert own_words(source) == []
        cost.cost(cost.request_in(cost.example_chat(0), persona))


@settings(max_examples=200)
@given(st.text(min_size=1) | st.text("\"\\\n\r'#[]{}$ a", min_size=1))
def test_whatever_is_typed_comes_back_as_typed_and_is_never_a_mistake(text):
    source = with_values(form.BLANK, background=text, facts__pet=text)
    assert form.value_in(source, SETTINGS["background"]) == text
    assert form.value_in(source, SETTINGS["facts.pet"]) == text.strip().translate(form.NO_BRACES)
    assert not own_bots.mistakes_in(source)


def test_a_face_and_a_name_share_the_title():
    source = form.with_form_value(
        form.with_form_value(form.BLANK, form.NAME, "Sid"), form.FACE, "🐍"
    )
    assert as_persona(source).title == "🐍 Sid"
    assert as_persona(form.with_form_value(source, form.NAME, " ")).title == "🐍 My bot"


def test_an_edit_shows_in_the_next_reply_though_the_bot_said_otherwise(lab):
    for pet in ("a cat", "a snake"):
        bot = as_persona(with_values(form.BLANK, facts__pet=pet, title="Sid"))
        assert pet in lab.chat(lab.zelda, bot, "any pets?").line.text
    assert "Sid" in lab.chat(lab.zelda, bot, "what is your name?").line.text


def test_a_bot_says_what_it_was_taught_until_it_is_taught_again_or_forgets(lab):
    learner = lab.learner(lab.zelda)
    bot_id = own_bots.create(learner, form.BLANK)

    def answer():
        return lab.chat(
            lab.zelda, as_persona(own_bots.bot_of(learner, bot_id).draft), "how much is it?"
        )

    for taught in ("it is $5 (cheap)", "too much"):
        tryouts.teach(learner, bot_id, "How much, is it?", taught)
        assert answer().line.text == taught
    with pytest.raises(Refused, match="No bot is allowed"):
        tryouts.teach(learner, bot_id, "how much", "i love you")
    own_bots.edit(learner, bot_id, lambda text: form.with_answer(text, ["how much is it"], ""))
    assert answer().cause.source != "own rule"


def test_a_change_lands_in_its_section_and_comments_stay():
    rules = "cat, kitten -> i love cats\ncat, kitten -> meow\n\ndog -> woof"
    source = with_values(
        form.starting_points()["ELIZA"], rules=rules, examples="a\nb", tricks__typos=True
    )
    persona = as_persona(with_values(source, rules=rules + "\nfish -> blub", kind="scripted"))
    assert [(r.when, r.say) for r in persona.rules][:2] == [
        (["cat", "kitten"], ["i love cats", "meow"]),
        (["dog"], ["woof"]),
    ]
    assert (persona.examples, persona.tricks.typos) == (["a", "b"], True)
    assert "# With no eliza_script" in persona.source


@pytest.mark.parametrize(
    "rest",
    ["x = “y”", "habits = 3", "examples = [1]", "prompt.memory = 1", "facts = 3", "rules = [1]"],
)
def test_a_file_that_the_form_cannot_show_is_left_to_the_file_view(rest):
    assert form.readable(f'title = "x"\n{rest}') is None


def test_a_mistake_in_the_form_is_named_by_its_label():
    mistakes = own_bots.mistakes_in(with_values(STARTS["The chameleon"], facts__hobby=""))
    assert form.in_form_words(mistakes).startswith("“What does it love doing?” needs an answer")
    mistakes = own_bots.mistakes_in(with_values(form.BLANK, facts__pet="x" * 301))
    assert form.in_form_words(mistakes) == "“Any pets?” should have at most 300 characters."


def test_an_edit_from_an_older_reading_is_refused_and_new_twice_makes_one_bot(lab):
    learner = lab.learner(lab.zelda)
    (bot_id,) = {own_bots.create(learner, form.BLANK) for _ in range(2)}
    own_bots.edit(learner, bot_id, lambda text: with_values(text, title="Newer"))
    with pytest.raises(Refused, match="another screen"):
        learner.play(own_bots.Edit(bot_id, form.BLANK, own_bots.Draft.of(form.BLANK)))


def test_no_file_is_parsed_under_the_write_lock(lab, monkeypatch):
    store, loads = lab.school.store, tomllib.loads
    parsed = []

    def noting(text, **options):
        parsed.extend([store.lock._is_owned()] * ("Llama" in text or "Goat" in text))
        return loads(text, **options)

    monkeypatch.setattr(tomllib, "loads", noting)
    learner, entry = lab.learner(lab.zelda), lab.enter(lab.zelda)
    version = contest.my_entries(learner)[0].version
    own_bots.edit(learner, version.bot_id, lambda text: text.replace("Llama", "Goat"))
    own_bots.go_back(learner, version)
    lab.lesson.start(bot_chance=1)
    assert lab.bot_with(lab.yusuf).persona_id == entry.persona_id
    assert parsed and not any(parsed)


def test_a_draft_outlasts_a_restart_and_going_back_loses_nothing(lab):
    first = lab.version(lab.zelda)
    own_bots.edit(lab.learner(lab.zelda), first.bot_id, lambda text: text + "age = 20")
    lab.lesson.restart()
    learner = lab.learner(lab.zelda)
    own_bots.go_back(learner, first)
    assert own_bots.list_bots(learner)[0].draft == first.source
    assert [as_persona(v.source).age for v in own_bots.versions(learner, first.bot_id)] == [
        20,
        None,
    ]
    own_bots.edit(learner, first.bot_id, lambda text: text + "age = ")
    for action, target in ((own_bots.save, first.bot_id), (own_bots.go_back, first)):
        with pytest.raises(Problem, match="Fix this first"):
            action(learner, target)
    assert own_bots.list_bots(learner)[0].draft.endswith("age = ")


def test_students_change_and_read_only_their_own(lab):
    version = lab.version(lab.zelda)
    for action, *arguments in (
        (own_bots.edit, version.bot_id, str.upper),
        (Learner.play, own_bots.Edit(version.bot_id, version.source, own_bots.Draft.of(""))),
        (Learner.play, own_bots.Save(version.bot_id, own_bots.Draft.of(version.source))),
        (own_bots.versions, version.bot_id),
        (Learner.play, own_bots.Delete(version.bot_id)),
        (own_bots.go_back, version),
        (Learner.play, sharing.Share(version.id)),
        (Learner.play, sharing.StopSharing(version.id)),
        (sharing.fork, version.id),
    ):
        with pytest.raises(Refused, match="not one of your bots"):
            action(lab.learner(lab.yusuf), *arguments)


def test_files_as_people_save_them(lab):
    learner, text = lab.learner(lab.zelda), 'title = "Zoé"\nabout = "x"\n'
    own_bots.import_file(learner, text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [(bot.title, bot.draft) for bot in own_bots.list_bots(learner)] == [("Zoé", text)]
    for file, why in ((text.encode("utf-16"), "UTF-8"), (b"#" * (MAX_CHARACTERS + 1), "at most")):
        with pytest.raises(Problem, match=why):
            own_bots.import_file(learner, file)
    assert "newer" in own_bots.mistakes_in(f"format = 2\nsparkle = true\n{text}")


def test_a_shared_version_can_be_copied_until_the_teacher_stops_it(lab):
    version = lab.version(lab.zelda)
    lab.learner(lab.zelda).play(sharing.Share(version.id))
    assert sharing.on_offer(lab.learner(lab.yusuf)) == {version.id: "Llama fan"}
    sharing.fork(lab.learner(lab.yusuf), version.id)
    assert own_bots.list_bots(lab.learner(lab.yusuf))[0].draft == version.source
    lab.lesson.as_teacher(sharing.take_down, version.id)
    assert sharing.on_offer(lab.learner(lab.yusuf)) == {}
    with pytest.raises(Refused, match="sent this version back"):
        lab.learner(lab.zelda).play(sharing.Share(version.id))


def test_an_entry_that_is_sent_back_is_no_longer_shared(lab):
    entry = lab.enter(lab.zelda)
    lab.learner(lab.zelda).play(sharing.Share(entry.version_id))
    lab.lesson.as_teacher(contest.send_back, entry.id, "That is Mr Example.")
    assert sharing.on_offer(lab.learner(lab.yusuf)) == {}
    with pytest.raises(Refused, match="sent this version back"):
        lab.learner(lab.zelda).play(sharing.Share(entry.version_id))


@pytest.mark.parametrize("how", ["blocked", "joined"])
def test_a_shared_version_must_pass_todays_filter_and_class_list(lab, how):
    version = lab.version(lab.zelda, 'background = "i sit next to Xanthe"')
    lab.learner(lab.zelda).play(sharing.Share(version.id))
    assert sharing.on_offer(lab.learner(lab.yusuf))
    if how == "blocked":
        lab.lesson.as_teacher(conduct.set_words, "xanthe", "")
    else:
        join_as(lab.lesson, "Xanthe")
    assert sharing.on_offer(lab.learner(lab.yusuf)) == {}
    with pytest.raises(Refused):
        sharing.fork(lab.learner(lab.yusuf), version.id)


@pytest.mark.parametrize(
    ("rest", "why", "held"),
    [
        ('background = "i am yusuf"', "someone in your class", 0),
        ('background = "i am \\u0059usuf"', "someone in your class", 0),
        ("# mail dingo@example.com", "phone number, address", 1),
        ('stock_lines = ["i want to kill myself"]', "teacher has been told", 1),
    ],
)
def test_nothing_is_shared_past_the_filter(lab, rest, why, held):
    with pytest.raises(Refused, match=why):
        lab.learner(lab.zelda).play(sharing.Share(lab.version(lab.zelda, rest).id))
    assert sharing.on_offer(lab.learner(lab.yusuf)) == {}
    assert len(lab.lesson.as_teacher(inbox.alerts)) == held


def test_a_muted_student_shares_nothing(lab):
    lab.lesson.as_teacher(conduct.set_muted, lab.lesson.student(lab.zelda).id, True)
    with pytest.raises(Refused, match="muted"):
        lab.learner(lab.zelda).play(sharing.Share(lab.version(lab.zelda).id))


def test_only_a_small_prompt_with_the_shared_start_runs_beside_a_round():
    def price(source):
        return cost.cost(cost.request_in(cost.example_chat(0), as_persona(source)))

    usual = form.starting_points()["The chameleon"]
    wordy = with_values(usual, background="She likes cats. " * 50)
    assert price(usual).fits_in_a_round and price(wordy).seconds > price(usual).seconds + 2
    assert not price(wordy).fits_in_a_round
    assert not price(with_values(usual, background="🐱" * 60)).fits_in_a_round
    assert not price(builtin_personas()["assistant"].source).fits_in_a_round
    with pytest.raises(Problem, match="the lab can take 5,000"):
        price(with_values(usual, prompt__text="words " * 900))
