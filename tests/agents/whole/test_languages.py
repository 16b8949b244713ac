"""A question in another language than its sources."""

import re
from dataclasses import dataclass

import pytest

from tests.support.commands import assert_sound, asserted
from tests.support.research import CORPUS

ENGLISH = {
    "high": "The Varn bridge cost €412 million.",
    "low": "The Varn bridge cost €365 million.",
    "opened": "The Varn bridge opened on 17 September 2023.",
}


@dataclass
class Tongue:
    question: str
    high: str
    low: str
    opened: str
    title: str
    point: str
    explanation: str
    unanswered: str


TONGUES = {
    "de": Tongue(
        "Wie viel hat die Varn-Brücke gekostet?",
        "Die Varn-Brücke kostete 412 Millionen Euro.",
        "Die Varn-Brücke kostete 365 Millionen Euro.",
        "Die Brücke wurde am 17. September 2023 eröffnet.",
        "Eröffnung",
        "Baukosten",
        "Die Quellen zählen wohl verschiedene Kosten.",
        "Wer hat die Brücke bezahlt?",
    ),
    "zh": Tongue(
        "瓦恩大桥的造价是多少？",
        "瓦恩大桥耗资4.12亿欧元。",
        "瓦恩大桥耗资3.65亿欧元。",
        "大桥于2023年9月17日通车。",
        "通车时间",
        "大桥造价",
        "两个来源的统计口径可能不同。",
        "造价由谁承担？",
    ),
    "ja": Tongue(
        "ヴァルン橋の建設費はいくらですか？",
        "ヴァルン橋の建設費は4億1200万ユーロだった。",
        "ヴァルン橋の建設費は3億6500万ユーロだった。",
        "橋は2023年9月17日に開通した。",
        "開通の時期",
        "橋の建設費",
        "二つの情報源は別の費用を数えているようだ。",
        "費用は誰が負担しましたか？",
    ),
}


def translator(tongue):
    """Return hooks for a model that searches in English and writes in the question's language."""
    into = {text: getattr(tongue, key) for key, text in ENGLISH.items()}

    def numbers(asked, *texts):
        return [number for number, text in asked.statements().items() if text in texts]

    def extract(asked, reply):
        found = [(n, into[text]) for n, text in asked.numbered().items() if text in into]
        return {"statements": [{"sentences": [n], "text": text} for n, text in found]}

    def judge(asked, reply):
        sides = [{"label": t, "statements": numbers(asked, t)} for t in (tongue.high, tongue.low)]
        conflict = {"point": tongue.point, "explanation": tongue.explanation, "sides": sides}
        return {"conflicts": [conflict]}

    def outline(asked, reply):
        return {
            "answer": numbers(asked, tongue.high, tongue.low),
            "sections": [{"title": tongue.title, "statements": numbers(asked, tongue.opened)}],
            "unanswered": [tongue.unanswered],
        }

    def write(asked, reply):
        sentences = [{"text": into[text], "cites": [n]} for n, text in asked.quotes().items()]
        return {"paragraphs": [{"sentences": sentences}]}

    def every(key, **fields):
        return lambda asked, reply: {key: [one | fields for one in reply[key]]}

    return {
        "plan": lambda asked, reply: reply | {"queries": [{"text": "Varn bridge cost, opened"}]},
        "extract": extract,
        "judge": judge,
        "assess": every("appraisals", coverage=0.9, conclusion=None, missing=None, children=[]),
        "outline": outline,
        "write": write,
        "check": every("checks", verdict="supported", supporting=[], contradicting=[]),
    }


@pytest.mark.parametrize("language", TONGUES)
def test_the_whole_report_is_in_the_question_s_language(command, research, serve_model, language):
    tongue = TONGUES[language]
    server = serve_model(**translator(tongue))
    result = research("--depth", "quick", question=tongue.question)
    for asked in server.model.of("write"):
        assert asked.line("Report's language (ISO 639-1)") == language
    assert {one["quote"] for one in result["evidence"]} == set(ENGLISH.values())
    assert all(getattr(tongue, key) in asserted(result) for key in ENGLISH)

    report = command("report").out
    for own in (tongue.title, tongue.point, tongue.explanation, tongue.unanswered):
        assert own in report
    as_written = [*ENGLISH.values(), *(name for one in CORPUS.values() for name in one[:2])]
    rest = re.sub("|".join([r"<http\S+>", *map(re.escape, as_written)]), "", report)
    english = r"(?i)\b(?:the|and|of|is|no|sources?|evidence|inference|quoted|search\w*|bridge)\b"
    assert re.findall(english, rest) == []
    assert_sound(shacl=False)
