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
from turing.features.lab import contest, own_bots, sharing
from turing.features.lab.own_bots import as_persona
from turing.game.moves import Refused

SETTINGS = {setting.path: setting for setting in form.settings()}


def with_values(source, **values):
    for path, value in values.items():
        source = form.with_form_value(source, SETTINGS[path.replace("__", ".")], value)
    return source


@pytest.mark.parametrize("name", ["The chameleon", "A blank bot", "ELIZA", "The young inventor"])
def test_filling_in_the_form_as_it_stands_changes_nothing(name):
    source = edited = form.starting_points()[name]
    for path, value in form.form_values(source).items():
        edited = form.with_form_value(edited, SETTINGS[path], value)
    assert as_persona(edited).model_dump(exclude={"source"}) == as_persona(source).model_dump(
        exclude={"source"}
    )


def test_every_starting_point_fits_the_form_and_the_lab_and_needs_no_screening():
    for source in form.starting_points().values():
        assert form.form_values(source) and own_words(source) == []
        cost.cost(cost.request_in(cost.example_chat(0), as_persona(source)))


@settings(max_examples=200)
@given(st.text(min_size=1) | st.text("\"\\\n\r'#[] a", min_size=1))
def test_whatever_is_typed_comes_back_as_typed(text):
    values = form.form_values(with_values(form.BLANK, background=text, facts__pet=text))
    expected = text if text.strip() else ""
    assert (values["background"], values["facts.pet"]) == (expected, expected)


def test_a_change_lands_in_its_section_and_comments_stay():
    rules = "cat, kitten -> i love cats\ncat, kitten -> meow\n\ndog -> woof"
    source = with_values(
        form.starting_points()["ELIZA"], rules=rules, age=15, examples="a\nb", tricks__typos=True
    )
    persona = as_persona(with_values(source, rules=rules + "\nfish -> blub", kind="scripted"))
    assert [(r.when, r.say) for r in persona.rules][:2] == [
        (["cat", "kitten"], ["i love cats", "meow"]),
        (["dog"], ["woof"]),
    ]
    assert (persona.age, persona.examples, persona.tricks.typos) == (15, ["a", "b"], True)
    assert "# With no eliza_script" in persona.source


@pytest.mark.parametrize(
    "rest", ["x = “y”", "habits = 3", "examples = [1]", "age = 500", "rules = [1]"]
)
def test_a_file_that_the_form_cannot_show_is_left_to_the_file_view(rest):
    assert form.form_values(f'title = "x"\n{rest}') is None


def test_a_mistake_in_the_form_is_named_by_its_label():
    mistakes = own_bots.mistakes_in(with_values(form.BLANK, title=""))
    assert form.in_form_words(mistakes) == "“Name” is missing."


def test_a_draft_outlasts_a_restart_and_going_back_loses_nothing(lab):
    first = lab.version(lab.zelda)
    own_bots.edit(lab.learner(lab.zelda), first.bot_id, lambda text: text + "age = 20")
    lab.lesson.restart()
    learner = lab.learner(lab.zelda)
    learner.play(own_bots.GoBack(first.id))
    assert own_bots.list_bots(learner)[0].draft == first.source
    assert [as_persona(v.source).age for v in own_bots.versions(learner, first.bot_id)] == [
        20,
        None,
    ]
    own_bots.edit(learner, first.bot_id, lambda text: text + "age = ")
    for action, target in ((own_bots.Save, first.bot_id), (own_bots.GoBack, first.id)):
        with pytest.raises(Problem, match=r"Line 4|mistake"):
            learner.play(action(target))
    assert own_bots.list_bots(learner)[0].draft.endswith("age = ")


def test_students_change_and_read_only_their_own(lab):
    version = lab.version(lab.zelda)
    for action, *arguments in (
        (own_bots.edit, version.bot_id, str.upper),
        (Learner.play, own_bots.Edit(version.bot_id, own_bots.Draft.of(""))),
        (Learner.play, own_bots.Save(version.bot_id)),
        (own_bots.versions, version.bot_id),
        (Learner.play, own_bots.Delete(version.bot_id)),
        (Learner.play, own_bots.GoBack(version.id)),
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
