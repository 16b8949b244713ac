"""Offline researches, and the parts of their reports."""

from graphresearcher.agents.api import research


def ask(question, docs):
    return research(question, docs=[docs], engine="offline")


def findings(section):
    return [sentence.text for sentence in section.sentences if sentence.kind == "finding"]


def answer(result):
    return " ".join(findings(result.sections[0]))


def gaps(result):
    return " ".join(sentence.text for sentence in result.sections[-1].sentences)


def sides(result):
    return [{side.label for side in conflict.sides} for conflict in result.conflicts]
