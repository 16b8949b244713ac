"""Where the clauses of an English sentence meet."""

import re

CLAUSE_BREAK = re.compile(
    r"[;:]\s+(?:(?:and|but)\s+)?"
    r"|,?\s+(?:but|while|whereas|because|(?:al)?though)\s+"
    # Without a comma, these mostly join words: "bread and butter", "since May", "not yet open".
    r"|,\s+(?:and|so|yet|since|who|which)\s+"
)


def split_clauses(sentence: str) -> list[str]:
    """Return a sentence's clauses, without the conjunctions and punctuation between them."""
    clauses = (clause.strip(" .") for clause in CLAUSE_BREAK.split(sentence))
    return [clause for clause in clauses if clause]
