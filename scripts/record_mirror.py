"""Record the Mirror run that ships. Needs the aesop pack and the two smaller SmolLM2 models.

It carries on from what is already recorded: empty the folder to start afresh.
"""

from dataclasses import replace

from turing.classroom.records.erasure import word_runs
from turing.folders import data_folder
from turing.learning import mirror
from turing.learning.mirror.recorded import FOLDER
from turing.learning.mirror.saving import TRIALS, load, run_in, save_texts
from turing.learning.mirror.writing import write
from turing.llm.finding import connected

MODELS = ["smollm2:135m", "smollm2:360m"]
FABLES, ECHO = 12, 4

with connected(data_folder()) as (client, *_):
    generate = client.asking_any_model
    plan = mirror.Plan(mirror.aesop_briefs()[:FABLES], MODELS)
    assert plan.briefs, "Get the fables first: turing data get aesop"
    for record in run_in(FOLDER, plan, generate):
        print("{} of {}".format(*mirror.progress(plan, record)), flush=True)
    record = load(FOLDER)
    for key, moral in mirror.MORALS.items():
        if (key, MODELS[-1]) not in record.texts:
            record.add(write(mirror.Brief(key, moral, ""), MODELS[-1], generate))
            save_texts(FOLDER, record)

# None of the pack's text may ship. A model's fable can echo its moral, and an unparsed reply
# often copies out one of the fables.
for brief in plan.briefs:
    for model in MODELS:
        if word_runs(record.texts[brief.key, model], ECHO) & word_runs(brief.cue, ECHO):
            record.texts[brief.key, model] = ""
save_texts(FOLDER, record)
trials = mirror.trials_csv(replace(trial, reply="") for trial in record.trials)
(FOLDER / TRIALS).write_text(trials, encoding="utf-8")
(FOLDER / ".lock").unlink(missing_ok=True)
