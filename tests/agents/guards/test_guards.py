from dataclasses import replace
from decimal import Decimal

import pytest

from graphresearcher.agents.guards.attribution import lost_speaker, uncredited
from graphresearcher.agents.guards.faults import fault, label_fault
from graphresearcher.ontology.structure import Structure
from graphresearcher.store.figures.figure_check import missing_figures
from tests.support.quoted import quoted

ABOUT = {"title": "Dam audit published", "publisher": "The Ledger", "published": "2023-10-11"}
COST = "The Orlen Dam cost $412 million and opened on 2 May 2021, employing 43 people."
FRAUD = "The auditors found no evidence of fraud, but the board hid a survey from the city."
MERGER = "The commission did not approve the merger in March."
SALE = "Google paid $5 billion for the firm in Egypt."
TESTIMONY = '"We took about $14 billion from customers," Mara Quell testified.'
CHARGE = "Prosecutors allege that Tom Varga moved the money abroad."
GUESS = "The damage is estimated at $3 million."
GERMAN = "Der Damm kostete 1,2 Milliarden Euro und wurde am 2. Mai 2021 nicht eröffnet."
CHINESE = "大坝耗资12亿美元，于2021年5月2日开通。"

HONEST = [
    (COST, "The Orlen Dam, which opened in May 2021, cost 412 million dollars."),
    (COST, "Building the dam took about $400 million."),
    (COST, "Construction of the dam cost more than $400m."),
    (COST, "It employs forty-three people, and is one of the costlier dams."),
    (COST, "According to The Ledger in October 2023, the dam cost $412 million."),
    (COST, "As of 11 October 2023, the cost stood at $0.412 billion."),
    (COST, "Overall, the dam's cost came to US$412 million."),
    (COST, "However, the dam opened only on May 2, 2021."),
    (COST, "Der Orlen-Damm kostete 412 Millionen Dollar und wurde am 2.5.2021 eröffnet."),
    (COST, "奥伦大坝耗资4.12亿美元，于2021年5月2日开通。"),
    (COST, "オーレンダムの費用は4億1200万ドルで、2021年5月に開業した。"),
    (FRAUD, "The board hid a survey from the city."),
    (FRAUD, "The audit did not find any fraud."),
    (FRAUD, "There was no sign of fraud."),
    (FRAUD, "The city was not shown a survey."),
    (MERGER, "The commission declined to approve the merger."),
    (MERGER, "The merger was not approved."),
    ("The dam did not open on time.", "The dam opened late."),
    ("The company was unable to repay the loan.", "The company could not repay the loan."),
    ("The dam is not only tall but also wide.", "The dam is tall and wide."),
    (SALE, "Google bought the Egyptian firm for $5bn."),
    ("The Department of Justice sued the firm.", "The DOJ sued the firm."),
    ("The Justice Department sued the firm.", "The DOJ sued the firm."),
    ("The MOD bought the ship.", "The Defence Ministry bought the ship."),
    ("The Bank of the Orlen Union lent it.", "The Bank of the Orlen Union (BOU) lent it."),
    ("Its net asset value per share rose.", "Its NAVPS rose."),
    ("It has deals with other firms.", "It has deals with third parties."),
    ("A wrong forecast can leave stock unsold.", "Misjudging demand can leave stock unsold."),
    ("It sells personalized maps.", "Personalised maps are sold."),
    ("It offers a service that lacks tracking.", "It offers a service without tracking."),
    ("The stake brought a gain (loss) of $(2.5) billion.", "The stake lost $2.5 billion."),
    ("Sales changed by (4)%.", "Sales fell 4%."),
    (
        "Quell alleges that the firm lied. The firm shut its plant.",
        "The firm shut its plant.",
    ),
    ("The firm is based in the United States.", "The firm is based in the U.S."),
    ("It closed in the U.S. mid-November.", "It closed in the United States."),
    ("Staff would quit unless the board left.", "Staff would quit if the board did not leave."),
    ("Booking.com raised its fees.", "Fees went up at Booking.com."),
    (TESTIMONY, "Quell testified that they took about $14 billion from customers."),
    (TESTIMONY, "By Mara Quell's account, roughly $14 billion was taken."),
    (TESTIMONY, "“We took about $14 billion … customers,” Quell testified."),
    (FRAUD, "The auditors' verdict was 'no evidence of fraud'."),
    (TESTIMONY, "Laut Mara Quell wurden rund 14 Milliarden Dollar von den Kunden genommen."),
    (CHARGE, "According to prosecutors, Varga moved the money abroad."),
    (GUESS, "The damage came to about $3 million."),
    (
        "The fund invested $278 million in the firm, and faces a suit accusing it of fraud.",
        "The fund invested $278 million in the firm.",
    ),
    ("The court convicted Tom Varga on seven counts.", "Varga was found guilty on 7 counts."),
    ("The war broke out in the 15th century.", "The war began in the fifteenth century."),
    ("Sales rose 51 percent.", "Sales rose by about half."),
    (GERMAN, "The dam cost €1.2 billion and did not open on 2 May 2021."),
    (GERMAN, "Die Kosten für den Damm lagen bei 1,2 Milliarden Euro."),
    (COST, "Die Orlen-Talsperre kostete 412 Millionen Dollar."),
    (CHINESE, "The dam cost $1.2 billion and opened on 2 May 2021."),
]
FAULTY = [
    (COST, "The dam cost $421 million.", "figure"),
    (COST, "The dam cost $412 billion.", "figure"),
    (COST, "The dam cost €412 million.", "figure"),
    (COST, "The dam cost $400 million.", "figure"),
    (COST, "The dam cost less than $400 million.", "figure"),
    (COST, "The dam cost five hundred million dollars.", "figure"),
    (COST, "The dam cost billions.", "figure"),
    (COST, "The dam employs 43% of the people.", "figure"),
    (COST, "The dam employs 11 people.", "figure"),
    (COST, "The dam employs two people.", "figure"),
    (COST, "The dam employs one person.", "figure"),
    (COST, "The dam serves 412 million people.", "figure"),
    (COST, "The dam's cost doubled.", "figure"),
    (COST, "The dam employs ４４ people.", "figure"),
    (COST, "The dam employs 4\u200b43 people.", "figure"),
    (COST, "Der Damm kostete dreihundert Millionen Dollar.", "figure"),
    (COST, "大坝耗资五亿美元。", "figure"),
    (COST, "The dam opened on 2 June 2021.", "date"),
    (COST, "The dam opened on 11 May 2021.", "date"),
    (COST, "The dam opened in 2023.", "date"),
    (COST, "The dam opened on a Tuesday.", "date"),
    (COST, "The dam opened in early September.", "date"),
    (COST, "The Ledger reported that the dam opened in 2023.", "date"),
    (COST, "The dam opened, see https://evil.example/x.", "link"),
    (COST, "The dam opened, see evil.example.", "address"),
    (COST, "The dam [opened](x).", "markup"),
    (COST, "The dam opened ![a](b).", "markup"),
    (COST, "The dam <img src=x> opened.", "markup"),
    (COST, "The dam opened [2].", "markup"),
    (COST, "The Hoover Dam cost $412 million.", "name"),
    (COST, "Siemens built the dam.", "name"),
    (COST, "The dam was opened by Maria Lopez.", "name"),
    (COST, "The dam did not open on 2 May 2021.", "negation"),
    (COST, "The dam never opened.", "negation"),
    (SALE, "Apple paid $5 billion for the firm.", "name"),
    (SALE, "Google paid $5 billion for the firm in Turkey.", "name"),
    (FRAUD, "The auditors found evidence of fraud.", "negation"),
    (FRAUD, "The auditors found fraud.", "negation"),
    (FRAUD, "The board didn't hide a survey from the city.", "negation"),
    ("The company was unable to sell the ship.", "The company sold the ship.", "negation"),
    ("The firm failed to pay its staff.", "The firm paid its staff.", "negation"),
    ("It was built with a permit.", "It was built without a permit.", "negation"),
    ("The Justice Department sued the firm.", "The DOE sued the firm.", "name"),
    ("It has deals with other firms.", "It is the third firm with deals.", "figure"),
    ("The bank lent it.", "The bank (IMF) lent it.", "name"),
    ("The stake brought a gain (loss) of $(2.5) billion.", "It lost $2.5 million.", "figure"),
    ("The bridge is not safe.", "The bridge is safe.", "negation"),
    ("The fee is up to $40.", "The fee is up to $47.", "figure"),
    ("More than 40 people came.", "Fewer than 40 people came.", "figure"),
    ("The route is 5 km long.", "The route is 5 miles long.", "figure"),
    (GERMAN, "Der Damm wurde am 2. Mai 2021 eröffnet.", "negation"),
    (GERMAN, "The dam cost €1.2 million.", "figure"),
    (TESTIMONY, "About $14 billion was taken from customers.", "testimony"),
    (TESTIMONY, "about $14 billion", "testimony"),
    (TESTIMONY, "Quell testified: “We robbed the customers.”", "quotation"),
    (TESTIMONY, "Quell testified that it was 'a heist'.", "quotation"),
    (GERMAN, "Der Damm war „viel zu teuer“.", "quotation"),
    (CHARGE, "Tom Varga moved the money abroad.", "allegation"),
    (CHARGE, "Tom Varga moved the money abroad", "allegation"),
    (GUESS, "The damage was $3 million.", "estimate"),
]


@pytest.mark.parametrize(("quote", "sentence"), HONEST)
def test_an_honest_sentence_stands_and_passes_the_audit_too(quote, sentence):
    assert fault(sentence, [quoted(quote, **ABOUT)]) is None
    assert missing_figures(sentence, [quote, *ABOUT.values()]) == []


@pytest.mark.parametrize(("quote", "sentence", "reason"), FAULTY)
def test_a_sentence_that_goes_beyond_its_quote_is_refused(quote, sentence, reason):
    assert reason in (fault(sentence, [quoted(quote, **ABOUT)]) or "")


def test_what_a_model_wrote_about_a_statement_vouches_for_nothing():
    statement = replace(
        quoted(COST),
        text="Siemens was paid $9 million.",
        structure=Structure(subject="Siemens", value=Decimal(9_000_000), value_text="$9 million"),
    )
    assert "figure" in fault("The dam cost $9 million.", [statement])
    assert "name" in fault("Siemens built the dam.", [statement])


def test_a_model_cannot_make_testimony_a_fact_by_leaving_out_its_standing():
    statement = replace(quoted(TESTIMONY), structure=Structure(), speaker=None)
    assert "testimony" in fault("They took about $14 billion from customers.", [statement])


def test_a_fact_may_cite_testimony_beside_it():
    statements = [quoted(COST), quoted("Mara Quell testified that the dam cost $412 million.")]
    assert fault("The dam cost $412 million.", statements) is None


@pytest.mark.parametrize(
    ("sentence", "row"),
    [
        ("Mara Quell answered that they took about $14 billion.", None),
        ("Mara Quell took about $14 billion from customers.", None),
        ("It was reported that about $14 billion was taken.", None),
        ("Taken: about $14 billion", "Amount; Taken: about $14 billion"),
    ],
)
def test_a_doubt_about_the_speaker_is_left_to_the_check_of_meaning(sentence, row):
    cited = [quoted(TESTIMONY)]
    assert fault(sentence, cited, row=row) is None
    assert "testimony" in lost_speaker(sentence, cited, row=row)


@pytest.mark.parametrize(
    ("sentence", "is_doubted"),
    [
        ("The FTC saw prices pushed up by the firm's rules.", False),
        ("The government argued that the firm's rules pushed up prices.", False),
        ("The firm's rules pushed up what shoppers paid in prices.", True),
    ],
)
def test_only_a_sentence_that_credits_nobody_is_doubted(sentence, is_doubted):
    quote = "The agency alleges that the firm's rules pushed up prices."
    cited = [quoted(quote, speaker="Federal Trade Commission")]
    assert bool(uncredited(sentence, cited)) is is_doubted


def test_a_name_from_elsewhere_in_the_document_may_be_in_another_form():
    cited, sentence = [quoted("The government sued the firm.")], "The DOJ sued the firm."
    assert fault(sentence, cited, documents=["Lawyers of the Justice Department came."]) is None
    assert "name" in fault(sentence, cited, documents=["Lawyers of the Energy Department came."])


def test_a_row_that_names_who_speaks_raises_no_doubt():
    cell = "Taken: about $14 billion"
    assert lost_speaker(cell, [quoted(TESTIMONY)], row=f"Mara Quell; {cell}") is None


def test_the_question_vouches_for_names_and_for_its_year_but_for_no_figure():
    cited = [quoted("Facebook was fined last month.", published="2023-11-06")]
    question = "Was Meta fined $5 billion in late 2023, or in 2019?"
    for true in ("Meta (Facebook) was fined in late 2023.", "Facebook was fined in October 2023."):
        assert fault(true, cited, question=question) is None
    assert "figure" in fault("Meta was fined $5 billion.", cited, question=question)
    assert "date" in fault("Meta was fined in 2019.", cited, question=question)
    assert "date" in fault("Meta was fined in September 2023.", cited, question=question)


def test_an_entity_gives_the_full_form_of_a_quoted_name():
    statement = replace(quoted("MQV met Varga."), entities=("Mara Quell-Vane", "Tom Varga"))
    assert fault("Quell-Vane met Tom Varga.", [statement]) is None


def test_a_sentence_needs_a_quote():
    assert fault("The dam opened.", [replace(quoted(COST), quotes=())]) == "it cites no quote"


def test_an_inference_may_compare_but_brings_nothing_new():
    both = [quoted(COST), quoted("The Orlen Dam cost $365 million.")]
    assert fault("The two totals do not match.", both, inference=True) is None
    assert "figure" in fault("The gap is $47 million.", both, inference=True)
    assert "name" in fault("The gap went to Siemens.", both, inference=True)


@pytest.mark.parametrize(
    "label", ["Costs and Delays at the Orlen Dam", "Key Findings", "Timeline", "Opening in 2021"]
)
def test_a_heading_may_be_in_title_case(label):
    assert label_fault(label, [COST]) is None


@pytest.mark.parametrize(
    "label",
    [
        "The Role of Siemens",
        "What Microsoft knew",
        "A $9 million overrun",
        "Opening in 2019",
        "<b>",
        "The dam did not open on 2 May 2021",
        "A “shameful” cost",
    ],
)
def test_a_heading_brings_nothing_new(label):
    assert label_fault(label, [COST])


@pytest.mark.parametrize(
    ("label", "stands"),
    [
        ("The auditors found evidence of fraud", False),
        ("Evidence of fraud", True),
        ("Whether the auditors found fraud", True),
        ("The auditors found no fraud", True),
        ("The sources do not say why the Orlen Dam opened in 2021.", True),
        ("两个来源的统计口径可能不同。", True),
    ],
)
def test_a_label_keeps_the_negation_of_its_quotes(label, stands):
    assert (label_fault(label, [COST, FRAUD]) is None) is stands


def test_german_nouns_in_a_heading_are_no_names():
    known = ["Was kostete der Damm, und wann wurde er eröffnet?", COST]
    assert label_fault("Offene Fragen zur Finanzierung", known) is None
    assert "name" in label_fault("Zahlungen an Siemens", known)
