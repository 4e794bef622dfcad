"""Turing Classroom's table of contents. Start it with `python3 start.py`."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from turing.classroom.people.attention import GAME_PAGE, led_page
from turing.classroom.play.alone import is_just_me
from turing.features.lab import leaderboard
from turing.features.lessons import run
from turing.features.lessons.ui import guides
from turing.ui import connection, door, downloads, forms, room, student_files, transfers, visit, web
from turing.ui.between_rounds import listen_to_teacher, may_open
from turing.ui.lifespan import lifespan, school
from turing.ui.projector import Projector
from turing.ui.teacher.bell import bell
from turing.ui.widgets import on_script_error, show_flash, showing_problems, styles, watch

TEACHER_PAGES = [
    ("teacher", "Today", "🏫"),
    ("unit", "Unit", "📋"),
    ("students", "Students", "🎒"),
    ("safety", "Safety", "🛡️"),
    ("bots", "Bots", "🤖"),
    ("settings", "Settings", "⚙️"),
]
# These have no place in the menu. The pages above lead to them.
TEACHER_SCREENS = [
    ("together", "Projector only", "🙌"),
    ("alone", "Play alone", "🧑‍💻"),
]
LEARNER_PAGES = [
    ("lessons", "Lessons", "📖"),
    ("spot", "Spot the bot", "🔎"),
    ("mirror", "The Mirror", "🪞"),
    ("lab", "Bot lab", "🧪"),
]
PROJECTOR = Projector(
    next_label=run.next_label,
    go_next=run.go_next,
    keys={"back": run.go_back, "blank": run.switch_eyes_front},
    scenes={"contest": lambda teacher: {"found": leaderboard.for_teacher(teacher)}},
)
JUST_ME_MENU = {
    "lessons": "Lessons",
    "spot": "Spot the bot",
    "alone": "Play",
    "together": "Two players",
    "mirror": "The Mirror",
    "lab": "Bot lab",
    "settings": "Settings",
}


def main() -> None:
    st.set_page_config(page_title="Turing Classroom", page_icon="🤖")
    styles("page.css")
    who = visit.identity()
    just_me = who.teacher and is_just_me(visit.teacher())
    opened = [each for each in LEARNER_PAGES if who.teacher or may_open(who.student, each[0])]
    st.session_state["pages"] = LEARNER_PAGES
    led_to = None
    if who.student and not who.teacher and not school().is_playing(who.student):
        led_to = led_page(school().school_class(who.student.class_id), school().clock())

    def page(
        entry: tuple[str, str, str], allowed: bool, otherwise: str, listed: bool
    ) -> StreamlitPage:
        """Each address exists for everyone, but leads those who may not open it elsewhere."""
        path, title, icon = entry
        if just_me:
            title, listed = JUST_ME_MENU.get(path, title), path in JUST_ME_MENU
        return st.Page(
            f"pages/{path if allowed else otherwise}.py",
            title=title,
            icon=icon,
            url_path=path,
            visibility="visible" if allowed and listed else "hidden",
        )

    teaching = [
        page(entry, who.teacher, "sign_in", entry in TEACHER_PAGES)
        for entry in TEACHER_PAGES + TEACHER_SCREENS
    ]
    seat = st.Page(
        "pages/play.py",
        title="Game",
        icon="🎮",
        default=True,
        visibility="hidden" if who.teacher else "visible",
    )
    learning = [page(entry, entry in opened, "play", not who.teacher) for entry in LEARNER_PAGES]
    has_menu = opened and not led_to
    menu = [*teaching, seat, *learning]
    if just_me:
        places = {path: place for place, path in enumerate(JUST_ME_MENU)}
        menu.sort(key=lambda each: places.get(each.url_path, 0))
    chosen = st.navigation(menu, position="top" if has_menu else "hidden")
    if who.teacher:
        watch(2, lambda: (visit.identity().teacher, visit.teacher().class_id))
        bell(for_the_room=chosen.url_path == "together")
    elif led_to and chosen.url_path != (path := "" if led_to == GAME_PAGE else led_to):
        st.switch_page(next(each for each in (seat, *learning) if each.url_path == path))
    elif may_open(who.student, chosen.url_path) and chosen in learning:
        listen_to_teacher(chosen.url_path)
    show_flash()
    with showing_problems():
        chosen.run()


app = st.App(
    main,
    lifespan=lifespan,
    routes=[
        *web.ROUTES,
        *room.ROUTES,
        *forms.ROUTES,
        *connection.ROUTES,
        *transfers.ROUTES,
        *student_files.ROUTES,
        *guides.ROUTES,
        *PROJECTOR.routes(),
        *door.routes(LEARNER_PAGES),
        *downloads.ROUTES,
    ],
    middleware=web.MIDDLEWARE,
    on_script_error=on_script_error,
)
