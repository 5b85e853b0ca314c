"""The names of models and their makers, and where they stand in a text."""

import re
import string
from collections.abc import Iterable
from dataclasses import dataclass

_MODELS = """
    Alpaca, Aya, Baichuan, Bard, Bing, BLOOM, ChatGLM, ChatGPT, Claude, CodeLlama, Codestral, Codex, Command A,
    Command R, Copilot, DBRX, DeepSeek, Devstral, Dolly, Doubao, ERNIE, Falcon, Gemini, Gemma, GLM, GPT, Granite, Grok,
    Guanaco, Hermes, Hunyuan, InternLM, Jamba, Kimi, Koala, LaMDA, Le Chat, Llama, Magistral, MiniMax, Ministral,
    Mistral, Mixtral, Nemotron, Nova, o1, o3, o4, OLMo, Open Assistant, OpenChat, PaLM, Phi, Pixtral, Qwen, QwQ,
    SmolLM, Sonar, StableLM, Tongyi Qianwen, Vicuna, WizardLM, Yi, Zephyr,
    通义千问, 通義千問, 千问, 文心一言, 豆包, 混元, 智谱清言, 讯飞星火, クロード, ジェミニ, チャットGPT"""
_MAKERS = """
    01.AI, AI2, AI21, Alibaba, Allen Institute for AI, Amazon, Anthropic, Baidu, ByteDance, Cohere, Databricks,
    DeepMind, EleutherAI, Facebook, Google, Hugging Face, IBM, Inflection, Large Model Systems Organization, LMSYS,
    Meta, Microsoft, Moonshot, Nous Research, NVIDIA, Open AI, Perplexity, Stability AI, Technology Innovation
    Institute, Tencent, TII, xAI, Z.ai, Zhipu,
    阿里巴巴, 阿里云, 阿里雲, 百度, 谷歌, 深度求索, 月之暗面, 智谱, 字节跳动, 腾讯, 微软, 零一万物, グーグル, アンソロピック"""
KNOWN_NAMES = tuple(" ".join(name.split()) for name in f"{_MODELS},{_MAKERS}".split(","))

# Words that people name their systems with. There is no dictionary here, so endings stand in for most of one.
_ORDINARY = re.compile(
    r"""[a-z]{0,2}|[a-z]{3,}(?:ed|ing|ly|ful|ive|al|ous|est|able|less)
    |after|agent|alpha|answer|assistant|bad|base|baseline|before|best|beta|better|big|bot|brief|candidate|challenger
    |champion|chat|cheap|concise|control|correct|current|custom|default|dev|draft|expert|fast|few|fine|first|good|gold
    |here|high|human|large|last|left|long|low|machine|main|medium|mine|model|new|next|none|not|old|one|open|other|our
    |ours|output|person|plain|polite|prod|production|prompt|rag|random|raw|ready|reference|response|right|run|safe
    |second|short|shot|simple|slow|small|smart|sorry|standard|strong|student|sure|system|teacher|terse|test|the|tiny
    |treatment|two|user|variant|verbose|version|weak|with|without|wrong|zero""",
    re.VERBOSE,
)
_EDITION = """ai|air|beta|chat|cloud|code|coder|distill|flash|haiku|inc|instant|instruct|it|labs?|large|latest|lite
    |maverick|max|medium|mini|nano|nemo|opus|oss|pbc|platforms|plus|preview|pro|reasoner|research|scout|small|sonnet
    |thinking|turbo|ultra|vision|vl""".replace("\n    ", "")
# After a space an edition needs its capital, or "I am Claude it seems" would lose a word.
_SUFFIX = rf"""(?:
    (?:[-‑_:]|[ ](?:version[ ])?)?[vrk]?\d{{1,8}}(?:[.x]\d{{1,3}}){{0,2}}[a-z]?(?![a-z\d])
    | (?:[-‑_]|[ ](?=(?-i:[A-Z])|mini|nano|turbo|sonnet|opus|haiku))(?:{_EDITION})(?![a-z])
    | \+ | 集团 | 公司
    ){{0,8}}"""
_LINK = re.compile(r"['’]s |[ /的の-]?")
_LETTERS_ONLY = bytes(ord(chr(code).lower()) if chr(code) in string.ascii_letters else 32 for code in range(256))


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    is_ordinary: bool  # a system's name such as "baseline" or "A", which is nearly always just the word


class NameFinder:
    """Finds the known names and a study's own, with their versions: "Claude 3.5 Sonnet", "gpt-4o-mini"."""

    def __init__(self, study_names: Iterable[str]) -> None:
        spellings = {spelling for name in study_names for spelling in _spellings(name)}
        ordinary = {name for name in spellings if _is_ordinary(name)} - {name.lower() for name in KNOWN_NAMES}
        names = sorted({*KNOWN_NAMES, *spellings}, key=lambda name: (-len(name), name))
        self._by_first_word: dict[bytes, list[tuple[re.Pattern[str], bool]]] = {}
        others = []
        for name in names:
            if not re.match(r"[A-Za-z]", name):
                others += [] if name.isascii() and name in ordinary else [_pattern(name)]
                continue
            pattern = re.compile(rf"(?<!\d){_pattern(name)}{_SUFFIX}(?![a-z\d])", re.IGNORECASE | re.VERBOSE)
            for key in {_words(name).split()[0], _words(re.sub("[-_ ]", "", name)).split()[0]}:
                self._by_first_word.setdefault(key, []).append((pattern, name in ordinary))
        self._first_words = frozenset(self._by_first_word)
        self._others = re.compile(rf"(?:{'|'.join(others)})(?i:{_SUFFIX})", re.VERBOSE)
        self._ascii_others = [name for name in names if name.isascii() and not name[0].isalpha()]

    def find(self, text: str) -> list[Mention]:
        """In order, and not overlapping."""
        # One expression for all the names would take ten times as long as looking the text's words up in a set.
        words = b" " + _words(text) + b" "
        mentions = []
        for key in self._first_words.intersection(words.split()):
            start = -1
            while (start := words.find(b" " + key + b" ", start + 1)) >= 0:
                for pattern, is_ordinary in self._by_first_word[key]:
                    if match := pattern.match(text, start):
                        mentions.append(Mention(start, match.end(), is_ordinary))
        if not text.isascii() or any(name in text for name in self._ascii_others):
            mentions += [Mention(*match.span(), is_ordinary=False) for match in self._others.finditer(text)]
        return _joined(text, mentions)


def _joined(text: str, mentions: list[Mention]) -> list[Mention]:
    """Makes one name of "OpenAI's ChatGPT", so that masked it looks like any other."""
    joined: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end, mention.is_ordinary)):
        last = joined[-1] if joined else None
        if last and mention.end <= last.end:
            continue
        is_linked = (
            last and not (last.is_ordinary or mention.is_ordinary) and _LINK.fullmatch(text, last.end, mention.start)
        )
        if last and (is_linked or mention.start < last.end):
            joined[-1] = Mention(last.start, mention.end, last.is_ordinary and mention.is_ordinary)
        else:
            joined.append(mention)
    return joined


def _words(text: str) -> bytes:
    """The ASCII letters in lower case, each at its place in the text, and a space for everything else."""
    return text.encode("ascii", "replace").translate(_LETTERS_ONLY)


def _spellings(name: str) -> set[str]:
    """A model filed as "acme/falcon-7b" calls itself Falcon, and its maker Acme."""
    parts = {part.strip() for part in (name, *name.split("/"))}
    stems = {match[0] for part in parts if (match := re.match(r"[^\W\d_]{3,}(?=[-_ :]?\d|[-_])", part))}
    return {part.lower() if part[:1].isalpha() and part.isascii() else part for part in parts if part} | {
        stem.lower() for stem in stems if not _is_ordinary(stem)
    }


def _is_ordinary(name: str) -> bool:
    return all(map(_ORDINARY.fullmatch, re.findall(r"[^\W\d_]+", name.lower())))


def _pattern(name: str) -> str:
    first, *rest = map(re.escape, re.split(r"(?<=\w)[-_ ](?=\w)", name))
    return "[-‑_ ]?".join([first, *rest])
