"""A research with fixed content, written through the Graph Manager. All of it is fiction."""

from datetime import UTC, datetime

from graphresearcher.agents.config import load_settings
from graphresearcher.agents.session.session import Session
from graphresearcher.ontology.records import Assessment, Research, Run, SearchRun
from graphresearcher.ontology.structure import Structure
from graphresearcher.ontology.terms import URN
from graphresearcher.store import Line, Workspace

ID = "5eed0000-0000-4000-8000-000000000000"
WHEN = datetime(2025, 3, 1, 12, tzinfo=UTC)
QUESTION = "How much did the Varn bridge cost, and when did it open?"
HIGH = "The Varn bridge cost €412 million, ramps included."
LOW = "The Varn bridge cost €365 million."
SEPTEMBER = "The bridge opened on 17 September 2023."
OCTOBER = "The bridge opened on 2 October 2023."
MISSED = "A storm delayed the pylons by four months."
TOLL = "The toll will stay at four euros."

SOURCES = {
    "audit": (
        "Audit of the Varn bridge",
        "State Audit Office",
        "2024-05-02",
        0.9,
        f"The audit took nine months, and covered every contract.\n\n"
        f"The claims are settled. {HIGH} The first estimate was lower.\n\n{MISSED}",
    ),
    "wire": ("Auditor counts the cost", "Fjord Wire", "2024-05-03", 0.7, f"{HIGH} It says so."),
    "post": ("The bill is in", "Evening Post", "2024-05-04", 0.6, f"{HIGH} It says so."),
    "gazette": ("Bridge bill arrives", "Varn Gazette", "2024-05-09", 0.7, f"{LOW}\n\n{TOLL}"),
    "courier": ("First cars cross", "Coast Courier", "2023-09-18", 0.8, SEPTEMBER),
    "blog": ("My bridge diary", None, None, 0.2, OCTOBER),
}


class Stage:
    """Writes a research step by step, and keeps the ids under short names."""

    def __init__(self, graph, question=QUESTION):
        self.graph = graph
        graph.add_node(Research(id=URN + graph.id, created=WHEN, format_version=1))
        self.request = graph.create_user_request(question)
        graph.update_node(self.request, planned=True)
        self.run = graph.add_node(
            Run(
                id=graph.mint("run", 0),
                kind="research",
                request=self.request,
                engine="offline",
                status="done",
                stop_reason="sufficient",
                round=2,
                started=WHEN,
                ended=WHEN,
            )
        )
        self.sources, self.documents, self.texts = {}, {}, {}

    def source(self, name, title, publisher, published, quality, text, url=None):
        graph = self.graph
        source = graph.create_source(
            url or f"https://{name}.example/story",
            title=title,
            publisher=publisher,
            published=published,
        )
        document = graph.create_document(source, text)
        graph.add_node(
            Assessment(
                id=graph.mint("assessment", document),
                assesses=source,
                document=document,
                retrieved=WHEN,
                quality=quality,
                reasons=("names its publisher",) if publisher else ("anonymous", "undated"),
            )
        )
        self.sources[name], self.documents[name] = source, document
        self.texts[name] = graph.get_node(document).text
        return source

    def query(self, text, score=0.9, status="sufficient", origin="plan", **details):
        query = self.graph.create_query(self.request, text, origin=origin, **details)
        self.graph.update_node(query, status=status, sufficiency=score, coverage=score)
        return query

    def statement(self, name, words, query, relevance=0.9, value=None, **details):
        start = self.texts[name].index(words)
        quote = self.graph.create_evidence(self.documents[name], start, start + len(words))
        return self.graph.create_statement(
            words,
            [quote],
            query=query,
            relevance=relevance,
            structure=Structure(value_text=value),
            **details,
        )

    def section(self, title, position, lines, role="findings"):
        covers = [one for line in lines for one in line.uses]
        self.graph.create_report_section(
            title, position, lines, role=role, request=self.request, covers=covers
        )


def bridge(stage):
    """Two conflicts, a copied story, a weak source, and a report with each kind of block."""
    graph = stage.graph
    for name, details in SOURCES.items():
        stage.source(name, *details)
    graph.update_node(stage.sources["post"], copy_of=stage.sources["wire"])
    cost = stage.query("What did it cost?", 0.55, "needs_vertical", reason="The first part.")
    ramps = stage.query("Are the ramps counted?", 0.8, origin="vertical", parent=cost)
    opening = stage.query("When did it open?", 0.91)
    stage.query("Who paid for it?", 0.0, "blocked")
    graph.update_node(cost, open_conflicts=1, independent_sources=3, missing="A final account.")
    search = SearchRun(
        id=graph.mint("search"),
        backend="local",
        words="cost",
        outcome="found",
        found_source=tuple(stage.sources.values()),
    )
    graph.add_edge(cost, "searched_by", graph.add_node(search))
    high, *twins = (
        stage.statement(name, HIGH, cost, 0.95, "€412 million")
        for name in ("audit", "wire", "post")
    )
    for twin in twins:
        graph.update_node(twin, duplicate_of=high)
    graph.match_statement(high, ramps, 0.9)
    low = stage.statement("gazette", LOW, cost, 0.8, "€365 million")
    toll = stage.statement("gazette", TOLL, cost, 0.3, speaker="Ilse Brandvold")
    september = stage.statement("courier", SEPTEMBER, opening, 0.9, "17 September 2023")
    october = stage.statement("blog", OCTOBER, opening, 0.7, "2 October 2023")
    sides = [("€412 million", [high, *twins]), ("€365 million", [low])]
    price = graph.create_conflict("The final cost", "scope", sides, severity=0.9, query=cost)
    graph.create_analysis("One figure counts the ramps.", price)
    graph.create_ruling(price, "both", author="agent")
    sides = [("17 September", [september]), ("2 October", [october])]
    day = graph.create_conflict("The opening day", "fact", sides, severity=0.6, query=opening)
    graph.create_ruling(day, "prefer", side=1, author="agent", note="The diary is undated.")
    answer = [
        Line(HIGH, (high,), style="quote"),
        Line(LOW, (low,), style="quote", block=1),
        Line("It opened in September 2023.", (september,), block=2),
        Line("The gap is the ramps.", (high, low), kind="inference", block=2),
    ]
    stage.section("Answer", 0, answer, "answer")
    cells = [["Source", "Day"], ["Coast Courier", "17 September"], ["A diary", "2 October"]]
    uses = {(1, 1): (september,), (2, 1): (october,)}
    table = [
        Line(words, used, "finding" if used else "process", "cell", 0, row, column)
        for row, line in enumerate(cells)
        for column, words in enumerate(line)
        for used in [uses.get((row, column), ())]
    ]
    stage.section("The opening", 1, table)
    stage.section("Tolls", 2, [Line("Ilse Brandvold says the toll stays.", (toll,), style="item")])
    graph.replace_edges(stage.request, "considered", {high, *twins, low, toll, september, october})


def staged(script=bridge, docs=(), question=QUESTION, **settings):
    """Write a research, and return its open session."""
    settings = load_settings(**settings)
    workspace = Workspace(settings.home)
    workspace.adopt(ID, lambda graph: script(Stage(graph, question))).close()
    return Session.open(settings, ID, docs=docs)
