"""The local models: where each comes from, and where it is kept."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from ...store.home import APP
from ..settings import Settings

_BUILD = 1  # Raise it when a graph or the conversion changes, so that models are installed anew.


@dataclass(frozen=True)
class File:
    """A file of a model's repository."""

    name: str
    size: int
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Model:
    """A checkpoint on the Hugging Face Hub. `task` also names its graph in `graphs/`.

    Attributes:
        quantised: Its matrices are stored in 8 bits.
    """

    task: str
    repository: str
    revision: str
    weights: File
    tokenizer: File
    quantised: bool

    @property
    def size(self) -> int:
        """The bytes to download."""
        return self.weights.size + self.tokenizer.size

    def path(self, folder: Path) -> Path:
        """Return its own folder, which exists only once it is complete."""
        return folder / f"{self.task}-{self.revision[:8]}-{_BUILD}"


RELEVANCE = Model(
    task="relevance",
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    weights=File(
        "model.safetensors",
        90_870_598,
        "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    ),
    tokenizer=File(
        "tokenizer.json",
        711_396,
        "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    ),
    quantised=True,
)
ANSWERS = Model(
    task="answers",
    repository="deepset/tinyroberta-squad2",
    revision="12b287c9df677e28b07f0a023850dba68c997dbf",
    weights=File(
        "model.safetensors",
        326_133_904,
        "39955cbf5f636762a2ef642b718c8c6e172d153c94a13de40b37efd00822cd80",
    ),
    tokenizer=File(
        "tokenizer.json",
        1_355_881,
        "33465117406b9007673e8ba283f7f1383d9b5094df947481af60eec94ed7d7bd",
    ),
    quantised=True,
)
ENTAILMENT = Model(
    task="entailment",
    repository="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    revision="6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    weights=File(
        "model.safetensors",
        368_877_646,
        "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    ),
    tokenizer=File(
        "tokenizer.json",
        8_656_646,
        "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
    ),
    # In 8 bits its logits are off by 1.2 on average, which turns verdicts. The others' by 0.15.
    quantised=False,
)
MODELS = (RELEVANCE, ANSWERS, ENTAILMENT)


def models_folder(settings: Settings) -> Path | None:
    """Return the models' folder, or None if they are turned off."""
    chosen = settings.local_models
    if chosen is None:
        return user_cache_path(APP, appauthor=False) / "models"
    return None if chosen.lower() == "off" else Path(chosen).expanduser().absolute()


def missing_models(folder: Path) -> list[Model]:
    """Return the models that are not installed in a folder."""
    return [model for model in MODELS if not model.path(folder).is_dir()]


def can_install(settings: Settings) -> bool:
    """Say whether models are missing, and not turned off."""
    folder = models_folder(settings)
    return bool(folder and missing_models(folder))


def describe_reading(settings: Settings) -> str:
    """Say which reading is in use, and how to get the better one."""
    folder = models_folder(settings)
    if folder is None:
        return f"Plain reading, as {settings.label('local_models')} is off."
    if missing := missing_models(folder):
        return (
            "Plain reading, which only matches words. `graphresearcher models install` downloads"
            f" the local models ({sum(model.size for model in missing) / 1e6:.0f} MB)."
        )
    return f"Local models for English, in {folder}. Plain reading for other languages."
