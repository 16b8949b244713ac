"""The app's own dark and light themes. Textual's are offered beside them."""

from textual.theme import Theme

INK = Theme(
    name="ink",
    primary="#5fa8e8",
    secondary="#a58ae0",
    accent="#e8b04f",
    success="#62c48a",
    warning="#ef9552",
    error="#ee6b76",
    foreground="#dde2ea",
    background="#14171e",
    surface="#1b1f28",
    panel="#252b37",
    variables={"border-blurred": "#3a4252", "scrollbar": "#4a5468"},
)
PAPER = Theme(
    name="paper",
    dark=False,
    primary="#2a70b8",
    secondary="#7a55c2",
    accent="#c98400",
    success="#2a9457",
    warning="#d4661a",
    error="#cf3444",
    foreground="#23272f",
    background="#fbfaf6",
    surface="#f2f0e9",
    panel="#e7e4da",
    variables={"border-blurred": "#c4c0b3", "scrollbar": "#b0ab9c"},
)
