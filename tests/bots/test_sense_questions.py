"""The sense benchmark's cases are fair, and its marker cannot be passed by parroting."""

from benchmarks.sense_questions import mentions, questions
from turing.bots.batch import Chat
from turing.bots.persona import find_persona

ALL = questions("practice") + questions("unseen")


def test_every_case_is_a_chat_for_a_built_in_persona():
    assert len({question.ask for question in ALL}) == len(ALL) >= 160
    for question in ALL:
        Chat.model_validate(question.chat())
    for name in {question.persona for question in ALL}:
        find_persona(name)


def test_the_answer_is_as_far_back_as_the_case_says():
    for question in ALL:
        if question.lines:
            line = question.chat()["chat"][-1 - question.distance]
            assert question.lines[-1].endswith(line["text"])
            assert mentions(" ".join(question.lines), question.right)


def test_a_right_word_passes_unless_a_wrong_one_comes_with_it():
    for question in ALL:
        assert question.is_answered_by(f"Umm, {question.right[0].upper()}!")
        assert not question.is_answered_by("")
        for wrong in question.wrong:
            assert not question.is_answered_by(f"{question.right[0]} or {wrong}")


def test_repeating_the_question_is_no_answer():
    parroted = [q.kind for q in ALL if q.is_answered_by(q.ask.split(": ", 1)[1])]
    assert set(parroted) <= {"instruction"}
