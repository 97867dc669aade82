"""Joins the run, the words and the examples for the host."""

from engine.core.points import Table
from engine.core.topic import Action, Topic
from engine.topics.adaptation import examples, run, words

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
    block=lambda setup: 512 if len(setup.data) else max(16, 512 // setup.params.inputs**2),
    usual_steps=run.usual_steps,
    pace=lambda setup: min(max(len(setup.data) / 8, 5), 2000) if len(setup.data) else 60,
    adapt=run.adapt,
    for_picture=lambda state: state.coming,
    actions={"truth": Action(run.set_truth, absolute=0)},
    table=Table(("value",), most_rows=1_000_000, series=True),
    data_restarts=True,
    headline=words.headline,
    formula=words.formula,
    readouts=words.readouts,
    weights=lambda state: dict(zip(run.NAMES, state.weights, strict=True)),
    phases=words.PHASES,
)
