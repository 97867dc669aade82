"""Joins the run, the words and the examples for the host."""

from dataclasses import replace

from engine.core.topic import Action, Topic
from engine.topics.shattering import by_hand, examples, run, words

TOPIC = Topic(
    params=run.Params,
    examples=examples.EXAMPLES,
    challenges=examples.CHALLENGES,
    question=words.QUESTION,
    symbols=words.SYMBOLS,
    terms=words.TERMS,
    panels=words.PANELS,
    start=run.start,
    advance=run.advance,
    block=run.block,
    usual_steps=run.usual_steps,
    pace=run.pace,
    adapt=lambda state, setup: replace(state, setup=setup),
    actions={
        "ask": Action(examples.ask, absolute=0),
        "sweep": Action(by_hand.sweep, restarts=True, absolute=1),
        "hold": Action(by_hand.hold, restarts=True, absolute=2),
        "slide": Action(by_hand.slide, restarts=True, absolute=2),
        "search": Action(by_hand.search, restarts=True, absolute=0),
        "end sweep": Action(by_hand.end_sweep, restarts=True, absolute=0),
    },
    table=run.TABLE,
    table_for=run.table_for,
    data_restarts=True,
    resumes=False,  # a tile that is clicked after the tour is to be looked at
    check=run.check,
    headline=words.headline,
    formula=words.formula,
    readouts=words.readouts,
    for_picture=lambda state: (state.verdict, state.gallery, state.figure, state.handles),
    weights=lambda state: {"w": state.attempt.weights} if state.attempt else {},
    phases=words.PHASES,
    next_step=words.next_step,
)
