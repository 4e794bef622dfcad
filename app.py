"""Turing Classroom's table of contents. Start it with `python3 start.py`."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from turing.classroom.people.learner import may_learn
from turing.features.lessons.ui import guides
from turing.ui import connection, door, downloads, room, transfers, visit, web
from turing.ui.between_rounds import listen_to_teacher
from turing.ui.lifespan import lifespan, school
from turing.ui.widgets import on_script_error, page_style

TEACHER_PAGES = {
    "": [
        ("teacher", "Class", "🏫"),
        ("students", "Students", "🎒"),
        ("chats", "Chats", "💬"),
        ("debrief", "Debrief", "📊"),
        ("contest", "Contest", "🏆"),
        ("projector", "Projector", "📽️"),
    ],
    "Teach": [
        ("guides", "Teacher guides", "📋"),
        ("progress", "Progress", "✅"),
    ],
    "Set up": [
        ("bots", "Bots", "🤖"),
        ("games", "Games", "🎲"),
        ("safety", "Safety", "🛡️"),
        ("network", "Network check", "📶"),
        ("records", "Records", "🗂️"),
    ],
    "Play": [
        ("alone", "Play alone", "🧑‍💻"),
        ("together", "Projector only", "🙌"),
    ],
}
LEARNER_PAGES = [
    ("lessons", "Lessons", "📖"),
    ("spot", "Spot the bot", "🔎"),
    ("mirror", "The Mirror", "🪞"),
    ("lab", "Bot lab", "🧪"),
]


def main() -> None:
    st.set_page_config(page_title="Turing Classroom", page_icon="🤖")
    page_style()
    st.session_state["pages"] = LEARNER_PAGES
    who = visit.identity()
    learns = who.teacher or bool(who.student and may_learn(school(), who.student))

    def page(entry: tuple[str, str, str], allowed: bool, otherwise: str) -> StreamlitPage:
        """Each address exists for everyone, but leads those who may not open it elsewhere."""
        path, title, icon = entry
        return st.Page(
            f"pages/{path if allowed else otherwise}.py",
            title=title,
            icon=icon,
            url_path=path,
            visibility="visible" if allowed else "hidden",
        )

    pages = {
        menu: [page(entry, who.teacher, "sign_in") for entry in entries]
        for menu, entries in TEACHER_PAGES.items()
    }
    seat = st.Page(
        "pages/play.py", title="Take a seat" if who.teacher else "Game", icon="🎮", default=True
    )
    learning = [page(entry, learns, "play") for entry in LEARNER_PAGES]
    if who.teacher:
        pages["Play"].append(seat)
        pages["Learn"] = learning
    else:
        pages[""] += [seat, *learning]
    chosen = st.navigation(pages, position="top" if learns else "hidden")
    if learns and not who.teacher and chosen in learning:
        listen_to_teacher()
    chosen.run()


app = st.App(
    main,
    lifespan=lifespan,
    routes=[
        *web.ROUTES,
        *room.ROUTES,
        *connection.ROUTES,
        *transfers.ROUTES,
        *guides.ROUTES,
        *door.routes(LEARNER_PAGES),
        *downloads.ROUTES,
    ],
    middleware=web.MIDDLEWARE,
    on_script_error=on_script_error,
)
