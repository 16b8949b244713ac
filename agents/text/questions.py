"""Taking a question apart into what can be searched for separately."""

import re

from .concepts import names_in
from .language import detect_language
from .synonyms import compared_measure
from .tagging import tag
from .terms import terms

_LONG_QUESTION = 22
_ASKS = (
    r"(?:(?:in|on|at|by|for|to|since) )?(?:what|when|where|why|how|which|who|whom|whose"
    r"|was(?= \w+ (?:der|die|das|es|er|sie)\b)|wann|wo|warum|wieso|wie|wer|welche\w?"
    r"|quand|où|pourquoi|comment|combien|quel\w*|cuándo|dónde|cómo|cuánt\w+|qué|quién)\b"
)
_AUXILIARY = r"(?:did|does|do|is|are|was|were|has|have|had|will|can|could|should|would)\b"
_NEXT_QUESTION = re.compile(
    rf"(?<=[?？])\s*(?=\w)|[;；]\s*(?:and )?(?={_ASKS})"
    rf"|,? (?:and|but|und|et|y) (?=¿?{_ASKS}(?! is also))"
    rf"|, (?=(?:what|when|where|why|how)(?: \w+)? {_AUXILIARY}|how m|wann |warum |wie viel)"
    rf"|, and (?={_AUXILIARY} (?:it|he|she|they|there)\b)",
    re.I,
)
_YES_OR_NO = re.compile(
    rf",? (?:and|but) (?={_AUXILIARY} (?:(?:it|he|she|they|there)\b"
    r"|(?P<noun>(?:the|an?|any\w*|its|his|her|their|this|that)\b|[A-Z])))"
    r"|,? und (?=(?:ist|sind|war|hat|haben|wurde)n? (?:es|er|sie)\b)"
)
_ASKS_FOR_SUBJECT = re.compile(r"(?:Who|Which|What (?!(?:is|are|was|were|did|does|do)\b))")
_COMPARISON = re.compile(
    r"Which (?:\w+ )?(?P<verb>is|was) (?:the )?(?P<more>(?:more )?\w+)[,:] "
    r"(?P<one>[^,]+),? or (?P<other>[^,?]+)\??"
)
_CJK_ASKS = re.compile("多少|什么|什麼|何|哪|谁|誰|几|怎|吗|いつ|いくら|なぜ|どこ|どの|どう")
_PRONOUN = re.compile(r"\b(?:(he|she|him)|(his|her(?= \w))|(it|they|them)|(its|their))\b")
_LIST = re.compile(
    r"(?P<asks>(?:What|How|When|Summari[sz]e|Tell me)\b(?:(?!between|common)[^,])*? "
    r"(?:in|at|to|of|about|with|on) )(?P<items>(?:[^,]+, )+?[^,]+,? and [^,?.]+)(?P<mark>[?.]?)"
)
_ITEM = 6
_SHORT_PART = 12
_JOINER = re.compile(r"^(?:(?:and|but|or|also) )+", re.I)


def parts_of(question: str) -> list[str]:
    """Return the questions that a question is made of, each with its subject spelled out."""
    if detect_language(question) in ("zh", "ja"):
        return _unspaced_parts(question)
    pieces = [piece.strip(" ,;?¿") for piece in _NEXT_QUESTION.split(question)]
    pieces = [each for piece in pieces if piece for each in _with_yes_or_no_apart(piece)]
    if len(pieces) < 2:
        return _for_each_compared(question) or _for_each_listed(question)
    if not terms(pieces[0]) or len(pieces[0].split()) > _LONG_QUESTION:
        return [question]
    parts = [pieces[0]]
    for piece in pieces[1:]:
        parts.append(_resolved(_JOINER.sub("", piece), parts))
    return list(dict.fromkeys(f"{part[0].upper()}{part[1:]}?" for part in parts))


def _with_yes_or_no_apart(text: str) -> list[str]:
    """Cut before "and is it safe", but not in "Who founded it and was the first chairman"."""
    for found in _YES_OR_NO.finditer(text):
        first, rest = text[: found.start()], text[found.end() :]
        if max(len(first.split()), len(rest.split())) > _SHORT_PART:
            continue
        may_share_subject = found["noun"] and _ASKS_FOR_SUBJECT.match(first)
        has_own_verb = any(word.part == "verb" for word in tag(rest)[2:])
        if not may_share_subject or has_own_verb or tag(rest)[-1].part == "adjective":
            return [first, *_with_yes_or_no_apart(rest)]
    return [text]


def _for_each_compared(question: str) -> list[str]:
    """Ask "Which is longer, A or B?" as how long each is."""
    found = _COMPARISON.fullmatch(question)
    measure = found and compared_measure(found["more"])
    if not (found and measure):
        return []
    return [f"How {measure} {found['verb']} {found[item]}?" for item in ("one", "other")]


def _for_each_listed(question: str) -> list[str]:
    """Ask "What happened in A, B and C?" of each, if every item has a name in it."""
    found = _LIST.fullmatch(question)
    items = re.split(r",? and |, ", found["items"]) if found else []
    if not found or not all(
        names_in(f"in {item}") and len(item.split()) <= _ITEM for item in items
    ):
        return [question]
    return [f"{found['asks']}{item}{found['mark']}" for item in items]


def _resolved(part: str, earlier: list[str]) -> str:
    first = earlier[0]
    if not terms(part, detect_language(first)) and not _PRONOUN.search(part):
        return f"{part} {re.sub(rf'^{_ASKS}(?: much| many)? ?', '', first, flags=re.I)}"
    named = [name for before in reversed(earlier) for name in _mentions(before)]
    subject = _subject(first)
    if not (named or subject):
        return part
    thing = next((name for name in named if name.startswith("the ")), None)
    person = next((name for name in named if " " in name and not name.startswith("the ")), None)

    def antecedent(found: re.Match[str]) -> str:
        meant = (
            person
            if found[1] or found[2]
            else thing or next((n for n in named if n != person), None)
        )
        return (meant or (named[0] if named else subject)) + ("’s" if found[2] or found[4] else "")

    pronoun = _PRONOUN.search(part)
    if pronoun and not names_in(part[: pronoun.start()]):
        return _PRONOUN.sub(antecedent, part, count=1)
    topic = named[0] if named else subject
    is_specific = names_in(part) or set(terms(topic)) <= set(terms(part))
    return part if is_specific else f"{part} ({topic.removeprefix('the ')})"


def _mentions(text: str) -> list[str]:
    """Return the names in a question; of "the Varn bridge", with its article and its noun."""
    mentioned: list[str] = []
    for name in names_in(text):
        found = re.search(rf"\bthe {re.escape(name)}(?P<noun> [a-z]+(?= [a-z]+\b))?", text)
        noun = found and found["noun"]
        is_noun = noun and terms(noun, "en") and tag(noun.strip())[0].part == "noun"
        mentioned.append(f"the {name}{noun if is_noun else ''}" if found else name)
    return mentioned


def _subject(question: str) -> str:
    """Return the noun phrase that a question without names is about."""
    language = detect_language(question)
    words = question.split()[1:]
    if language == "de":
        return " ".join(word for word in words if word[0].isupper())
    if re.search(r"\b(?:did|does|do|will)\b", question) and len(words) > 2:
        words.pop()  # In "What did the bridge cost", the last word is the verb.
    runs = "".join(f" {word}" if terms(word, language) else "|" for word in words).split("|")
    longest = max(reversed(runs), key=lambda run: len(run.split())).strip()
    return f"the {longest}" if f"the {longest}" in question else longest


def _unspaced_parts(question: str) -> list[str]:
    pieces = [piece for piece in re.split(r"[，,、；;？?。]\s*", question) if piece]
    if len(pieces) < 2 or not all(map(_CJK_ASKS.search, pieces)):
        return [question]
    subject = re.split(f"[的是のはが]|{_CJK_ASKS.pattern}", pieces[0])[0]
    topic = subject + ("は" if detect_language(question) == "ja" else "")
    rest = [piece if subject in piece else topic + piece.lstrip("它他她") for piece in pieces]
    return [f"{part}？" for part in rest]
