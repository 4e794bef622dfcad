"""Activities of the lesson on tells. Only lines that a person wrote are counted as a person's."""

import math

import streamlit as st

from turing.features.lessons.class_data import class_players
from turing.features.lessons.ui.desk import Desk
from turing.learning import detector, published
from turing.learning.detector import MEASURES, Player, Rule
from turing.learning.unit.tells import TIDY, pack_players
from turing.ui import visit
from turing.ui.packs import offer
from turing.ui.widgets import note, show

ENOUGH_LINES = 3
STYLE = ("words", "full_stops", "questions", "capitals")
"""What can be measured outside a game."""
PUBLISHED = "Published counts"


def own_writer(desk: Desk, name: str) -> Player | None:
    lines = desk.own_lines("Your three lines", "Measure my lines")
    if 0 < len(lines) < ENOUGH_LINES:
        note("Write at least three lines. Press Enter to start a new one.", "warning")
    return detector.writer(name, lines) if len(lines) >= ENOUGH_LINES else None


def own_lines(desk: Desk) -> None:
    if me := own_writer(desk, "You"):
        show("lessons/writers", writers=[me], measures={m: MEASURES[m] for m in STYLE}, rules={})
        desk.finish()


def careful_lines(desk: Desk) -> None:
    if not (careful := own_writer(desk, "Careful you")):
        return
    casual = desk.lines_from("own-lines")
    writers = [detector.writer("Chatty you", casual), careful] if casual else [careful]
    rules = {"A detector of tidy writing": TIDY}
    rules |= {f"Yours ({r})": r for r in desk.shared("rules")[-1:] if r.measure in STYLE}
    show("lessons/writers", writers=writers, measures={m: MEASURES[m] for m in STYLE}, rules=rules)
    desk.finish()


def chosen_games() -> list[Player]:
    """Empty for the published counts, which are all that there is with no pack and no games."""
    ours = "My own games" if visit.identity().teacher else "Our class's games"
    sets = {"The Mafia games": pack_players(), ours: class_players(visit.learner())}
    usable = [name for name, players in sets.items() if len({p.is_bot for p in players}) == 2]
    if not sets["The Mafia games"]:
        usable.append(PUBLISHED)
        offer("llmafia")
    name = st.radio("Data", usable, horizontal=True) if len(usable) > 1 else usable[0]
    return sets.get(name, [])


def chosen_measure(options: list[str]) -> str:
    return st.selectbox("Measure", options, format_func=lambda key: MEASURES[key][0])


def measurable(players: list[Player]) -> list[str]:
    return [m for m in MEASURES if any(getattr(player, m) is not None for player in players)]


def end_of_scale(players: list[Player], measure: str) -> float:
    highest: float = max(getattr(player, measure) or 0 for player in players)
    return 1.0 if "%" in MEASURES[measure][1] else float(max(1, math.ceil(highest)))


def show_dots(players: list[Player], measure: str, rule: Rule | None = None) -> None:
    top, shape = end_of_scale(players, measure), MEASURES[measure][1]
    show("lessons/dots", players=players, measure=measure, top=top, shape=shape, rule=rule)


def measure_games(desk: Desk) -> None:
    seen: set[str] = desk.state("seen", set)
    players = chosen_games()
    measure = chosen_measure(measurable(players) if players else list(STYLE))
    if players:
        show_dots(players, measure)
    elif measure == "words":
        show("lessons/lengths", counts=published.MAFIA_LINES_BY_WORDS, cutoff=None)
    else:
        show("lessons/style", shares=published.MAFIA_STYLE[measure])
    seen.add(measure)
    desk.finish(len(seen) >= 2)


def build_detector(desk: Desk) -> None:
    if players := chosen_games():
        rule = chosen_rule(players)
        show_dots(players, rule.measure, rule)
        report = detector.try_out(rule, players)
        caught, accused = report.caught, report.wrongly_accused
        victims = [player.lines for player in report.victims if player.lines]
    else:
        cutoff = st.slider("Cut-off: accuse a line with more words than", 1, 19, 5)
        rule, shares = Rule("words", cutoff), published.mafia_lines_longer_than(cutoff)
        show("lessons/lengths", counts=published.MAFIA_LINES_BY_WORDS, cutoff=cutoff)
        caught, accused, victims = shares["Bot"], shares["People"], []
    show("lessons/detector", caught=caught, accused=accused, by_line=not players, victims=victims)
    tried = desk.shared("rules")
    tried[:] = [*(each for each in tried[-10:] if each != rule), rule]
    desk.finish(len(tried) >= 3)


def chosen_rule(players: list[Player]) -> Rule:
    measure = chosen_measure(measurable(players))
    above = st.radio("Accuse anyone", ("above the cut-off", "below it"), horizontal=True)
    top = end_of_scale(players, measure)
    if "%" in MEASURES[measure][1]:
        cutoff = st.slider("Cut-off", 0, 100, 20, 5, "%d%%", key=f"cut-off {measure}") / 100
    else:
        cutoff = st.slider("Cut-off", 0.0, top, top // 2, 0.5, "%.1f", key=f"{measure} to {top}")
    return Rule(measure, cutoff, above != "below it")
