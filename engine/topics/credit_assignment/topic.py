"""Joins the run, the words and the examples for the host."""

from engine.core.points import Table
from engine.core.topic import Action, Topic
from engine.topics.credit_assignment import examples, run, words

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
    block=lambda setup: 40,
    usual_steps=lambda setup: 4000,
    pace=lambda setup: 20 if setup.params.hidden <= 8 else 100,
    adapt=run.adapt,
    actions={"switch": Action(run.switch_neuron)},
    table=Table(("x", "y"), label="required", most_rows=100_000, most_classes=2),
    headline=words.headline,
    formula=words.formula,
    readouts=words.readouts,
    for_picture=lambda state: state.maps,
    weights=lambda state: state.network.layers(),
    phases=words.PHASES,
    midway=run.midway,
)
