"""Joins the run, the words and the examples for the host."""

from engine.core.topic import Action, Topic
from engine.topics.growth_function import examples, run, words
from engine.topics.growth_function.params import Params

TOPIC = Topic(
    params=Params,
    examples=examples.EXAMPLES,
    challenges=examples.CHALLENGES,
    question=words.QUESTION,
    question_for=words.question,
    symbols=words.SYMBOLS,
    terms=words.TERMS,
    panels=words.PANELS,
    start=run.start,
    advance=run.advance,
    block=lambda setup: 2 if setup.params.points <= 8 and setup.params.set.count else 1,
    usual_steps=run.usual_steps,
    pace=run.pace,
    adapt=run.adapt,
    actions={
        "move": Action(run.move, absolute=2),
        "recall": Action(run.recall, restarts=True, absolute=0),
        "end": Action(run.place_end),
    },
    check=run.check,
    headline=words.headline,
    formula=words.formula,
    readouts=words.readouts,
    for_picture=lambda state: (
        state.labellings if state.asking else state.guides,
        state.counts_found,
    ),
    phases=words.PHASES,
    next_step=words.next_step,
)
