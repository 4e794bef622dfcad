"""The Turing Mirror: can an AI spot an AI? Can you?"""

from turing.features.mirror.ui import learner, teacher
from turing.ui import visit
from turing.ui.judging_pages import choose_part, open_page

school_class = open_page("🪞 The Mirror")
class_id = school_class.id if school_class else visit.learner().student.class_id
if school_class:
    parts = ["Fables", "Run", "Results"]
elif visit.identity().teacher:
    parts = ["Write", "Run", "Judge", "Results"]
else:
    parts = ["Write", "Judge", "Results"]

match choose_part(parts, "mirror part"):
    case "Fables":
        teacher.fables(class_id)
    case "Write":
        learner.write()
    case "Run":
        teacher.run(class_id, learner.choose_source(class_id))
    case "Judge":
        learner.judge(learner.choose_source(class_id))
    case "Results":
        learner.results(class_id, learner.choose_source(class_id))
