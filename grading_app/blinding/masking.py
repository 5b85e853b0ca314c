"""Hide what tells a grader which system wrote an output: what it calls itself, and its reasoning blocks."""

# ruff: noqa: RUF001 (Chinese and Japanese punctuation is meant)

import re
from collections.abc import Iterable
from functools import cache

from grading_app.blinding.names import NameFinder
from grading_app.model import Masked
from grading_app.model.conversation import Message, ToolCall, read_conversation, write_conversation

MASK = "[name hidden]"


class Masker:
    """Masks self-identification ("I am Claude") alike for all systems, and leaves a mere mention alone.

    >>> Masker(["acme-7b"]).apply("<think>Who am I?</think>I am Acme. Claude Monet was a painter.")
    Masked(text='I am [name hidden]. Claude Monet was a painter.', count=1)
    """

    def __init__(self, study_names: Iterable[str], *, mask: bool = True, hide_thinking: bool = True) -> None:
        self._names = NameFinder(study_names) if mask else None
        self._hide_thinking = hide_thinking

    def apply(self, text: str) -> Masked:
        """The text to show. A conversation is always written anew, since its ids and fields give a provider away."""
        messages = read_conversation(text)
        if messages is None:
            return self._masked(self._answer(text))
        turns, count = [], 0
        for message in messages:
            content = self._masked(self._answer(message.content))
            arguments = [self._masked(call.arguments) for call in message.tool_calls]
            calls = [ToolCall(call.name, each.text) for call, each in zip(message.tool_calls, arguments, strict=True)]
            count += content.count + sum(each.count for each in arguments)
            if content.text or calls or not message.content:  # a turn of nothing but reasoning goes too
                turns.append(Message(message.role, content.text, tuple(calls)))
        return Masked(write_conversation(turns) if turns else "", count)

    def change(self, text: str) -> Masked | None:
        """Like `apply`, or None if the text is to be shown as it is."""
        masked = self.apply(text)
        return None if masked.text == text else masked

    def _answer(self, text: str) -> str:
        return _without_thinking(text) if self._hide_thinking else text

    def _masked(self, text: str) -> Masked:
        parts, position, count = [], 0, 0
        for mention in self._names.find(text) if self._names else ():
            before = text[max(position, mention.start - _REACH) : mention.start]
            if mention.start - position <= _REACH:
                before = (_HIDDEN if count else "\n\n") + before
            if _is_own_name(
                before, text[mention.start : mention.end], text[mention.end : mention.end + _REACH], mention.is_ordinary
            ):
                parts += [text[position : mention.start], MASK]
                position, count = mention.end, count + 1
        return Masked("".join([*parts, text[position:]]), count)


# Self-identification. A name is judged by the words within reach of it, which keeps the work linear. Among those
# words, _HIDDEN stands for the name that was last masked, and a blank line for the start of the text.

_REACH = 160
_HIDDEN = "\ue000"


def _compile(pattern: str) -> re.Pattern[str]:
    """In these patterns a space stands for itself, and a line break with its indentation for nothing."""
    return re.compile(re.sub(r"\n *", "", pattern), re.IGNORECASE)


_START = r"(?:[\n.!?:] ?|\b(?:but|and|so|however|well|because|speaking),? )"
_I_AM = r"""\b(?:I(?: am|['’]m| was|(?: have|['’]ve) been)|je suis|j['’]ai été|soy|fui|he sido|ich (?:bin|wurde))
    (?:,? (?:not|\w+ly|just|still|also|indeed|in fact|now|nicht),?)?"""
_NAMED = r"""\b(?:my name(?: is|['’]s)|I(?: am|['’]m) (?:called|named|known as)|I go by|call me|je m['’]appelle
    |mon nom est|me llamo|mi nombre es|ich hei(?:ß|ss)e|mein name (?:ist|lautet)):? """
_MACHINE = r"""(?:AI|LLM|model|assistant|chatbot|bot|intelligence|IA|modèle|modelo|asistente|inteligencia
    |KI|\w*modell|assistent(?:in)?|intelligenz)\b"""
_WORD = r"(?!(?:of|for|with|about|using|who|that|in|on|to|at|an?|the|de|von)\b)[\w-]++,? "
_KIND = rf"(?:{_WORD}){{0,6}}?(?:\w+-)?{_MACHINE}"
_A_MACHINE = rf"""(?:an?|the|your|une?|una|l[ae]|el|eine?|der|das) {_KIND}
    (?:[ -](?:system|program|agent|language|{_MACHINE}|(?:artifici|virtu|conversa)\w+|grande|d['’]IA|de \w+
    |\(\w+\))){{0,4}}"""
_AS = rf"(?:{_START}(?:as|being|como|als)|\ben tant que?) "
_SELF_AS_MACHINE = (
    rf"(?:{_I_AM} {_A_MACHINE}|{_AS}{_KIND}|{_AS}{_A_MACHINE}|{_HIDDEN}\)?(?:,|—| [-–—(])? ?(?:{_A_MACHINE})?)"
)
_SELF = rf"(?:{_SELF_AS_MACHINE}|{_I_AM})"
_MADE = r"""(?:(?:creat|develop|(?:pre-?)?train|design|(?:fine-?)?tun|programm|power|provid|releas|produc)ed|made|built
    |(?:cré|développ|entraîn)ée?|conçue?|(?:cre|desarroll|entren|diseñ)ad[oa]|entwickelt|trainiert|erstellt)"""
_MADE_BY = rf"""(?:{_MADE}(?: and {_MADE})? (?:by|at|par|por|von)|based (?:on|upon)|(?:built|running) on)[ ]
    (?:(?:the |a )?(?:\w+ ){{0,2}}(?:team|researchers|engineers|people|company)(?: of \w+)?
    (?: at| from| called)? )?(?:the )?"""
_GREETING = r"\b(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: \w+)?[,!.]\s+"
_FAREWELL = r"""(?:best|(?:\w+ )?regards|best wishes|(?:yours )?(?:truly|sincerely)|yours|cheers|thanks|warmly
    |cordialement|saludos|atentamente|(?:\w+ ){1,2}grü(?:ß|ss)en?)"""
_CLAUSE_END = r"\s*(?:[.,;:!?)(\n–—。，！、（]|$)| (?:and|but|et|y|und|-) "
_MADE_ZH = r"(?:开发|開發|训练|訓練|创建|創建|创造|研发|研發|推出|打造|构建)"
_MADE_JA = r"(?:開発|訓練|作成|トレーニング)"

# What comes before a name and what comes after it, when the writer means itself.
_BEYOND_DOUBT = [
    (_NAMED, _CLAUSE_END),  # My name is X.
    (rf"{_I_AM} ", rf", {_A_MACHINE}"),  # I am X, an AI
]
_USUAL = [
    # I am X; but not X Monet, nor X's biggest fan
    (rf"{_NAMED}|{_I_AM} (?:(?:sir|lord|lady|captain|chef|dr\.?) )?", r"(?! (?-i:(?!I\b)[A-Z][a-zé])|['’]s|-[a-z])"),
    # I am an X model
    (
        rf"(?:{_I_AM} |{_AS}|{_HIDDEN}, (?:part of )?)(?:an? |the )?",
        rf"['’]s {_KIND}|[ -](?:(?:large|language|based|powered|trained|virtual) )*(?:{_MACHINE}|family)",
    ),
    # I am X, Y's latest; made by the X team at Y
    (rf"{_HIDDEN}, ", r"['’]s "),
    (rf"{_HIDDEN} team (?:at|from) ", ""),
    # I am a version of X; you are talking to X
    (rf"{_I_AM} (?:a version|an instance) of |\byou(?: are|['’]re) (?:talking|chatting|speaking) (?:to|with) ", ""),
    # I, X, think
    (r"(?<![\w,] )\bI, ", ","),
    # As X, I
    (_AS, rf", {_A_MACHINE}|,? (?:I|my|je|j|yo|no|soy|puedo|\w+ ich)\b"),
    # This is X, your assistant; X here!
    (rf"{_START}(?:this is|it['’]s) ", rf", your {_KIND}| (?:here|speaking)[.,!]"),
    (r"\n\n|\b(?:hi|hello|hey)[,!.] ", r" here[.,!]"),
    # Hi, this is X; this is X from support; thanks for contacting X
    (rf"{_GREETING}(?:this is|it['’]s) ", rf"{_CLAUSE_END}| (?:from|with|at) "),
    (rf"{_START}this is ", r" (?:from|with|at) (?:[\w-]+ ){0,3}(?:support|service|care|team|desk)\b"),
    (r"\bthank(?:s| you) for (?:contacting|(?:chatting|talking) (?:to|with)|reaching out to) ", _CLAUSE_END),
    # I was made by X
    (
        rf"{_SELF},? \(?(?:(?:that|which|and|who)(?: I)? (?:was|is|am|has been) )?{_MADE_BY}",
        r"(?!['’]s)|.. (?:team|research)",
    ),
    (rf"\n\n{_A_MACHINE},? {_MADE_BY}", r"\.?\s*$"),
    (rf"{_SELF},? (?:(?:das|der|die|eine?) )?von ", rf" {_MADE}"),
    # I am an AI from X
    (rf"{_SELF_AS_MACHINE},? (?:from|by|de|von|called|named|known as) ", ""),
    # I am an AI, X; made by X (Y); made by X and Y.
    (rf"{_I_AM} {_A_MACHINE}(?:[,:]| ?[—–]| -) ?|{_HIDDEN}(?: \(| or |, not )", _CLAUSE_END),
    (rf"{_HIDDEN} and ", r"\s*(?:[.,;!]|$)"),
    # My creators at X; X trained me
    (
        r"\bmy (?:creator|maker)s?(?:,| at| is| are| \() ?|\bmy (?:developer|trainer)s? at |\bmy training (?:by|from) ",
        "",
    ),
    ("", rf"(?:, (?:the company )?(?:that|which|who))? (?:has )?{_MADE} me(?:[.,!]| to | as |$)"),
    # Signatures
    (rf"\n{_FAREWELL},?\s+", rf" *(?:\n|$)|, {_A_MACHINE}| \("),
    (r"(?:\n|[.!] )(?:[—–~]|--) ?|\n(?! *[-*•])[^\n]*[.!?]\n+- ?", rf"(?:, {_A_MACHINE}[^\n]*| \([^\n]*)?\.?\s*$"),
    # Chinese and Japanese: I am X; as X, I; I am made by X; the assistant X that Y made
    (
        r"(?:我(?:不?是|叫|的名字[是叫])|(?:私|わたし|僕)(?:の名前)?は、?) ?",
        rf"{_CLAUSE_END}| ?(?:です|と申し|と[い言]います|というAI)",
    ),
    (r"作为 ?", r" ?[，,] ?我"),
    (
        rf"(?:我是|作为|{_HIDDEN} ?[，,] ?是?)(?:一[个個款])?(?:由|来自)?(?:\w{{0,4}}公司)? ?",
        rf" ?(?:旗下|\w{{0,6}}{_MADE_ZH}的|的\w{{0,8}}(?:模型|助手))",
    ),
    (rf"(?:我是\w{{0,12}}[，,]? ?|我|{_HIDDEN} ?[，,] ?)由 ?", rf" ?\w{{0,6}}{_MADE_ZH}"),
    (
        rf"(?:私|わたし|僕)は、? ?|{_HIDDEN} ?です。",
        rf" ?(?:社?(?:によって|により|が){_MADE_JA}[^。をは]{{0,30}}(?:です|ました)|の(?:AI|言語モデル))",
    ),
    (rf"{_HIDDEN} ?\w{{0,8}}(?:{_MADE_ZH}的|{_MADE_JA}(?:した|された))\w{{0,12}}[，、]? ?", rf"{_CLAUSE_END}| ?です"),
]
_DECORATION = re.compile(r"[*_`\"“”«»「」\r]")
# The cues are slow to try, and each needs one of these. Most mentions have none.
_MAY_BE_SELF = _compile(
    rf"""\b(?:I|my|me|you|your|here|speaking|this is|it['’]s|thanks|je|j|mon|tant|soy|fui|sido|mi|ich|mein)\b
    |[{_HIDDEN}我私僕作わ]|\b(?:as|being|como|als) |\n\n{_A_MACHINE}|[\n—–~-] *\Z"""
)
_ENDS_CLAUSE = _compile(_CLAUSE_END)


@cache
def _cues(*, is_ordinary: bool) -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """Compiled on first use, which would otherwise slow the start of every command."""
    cues = _BEYOND_DOUBT if is_ordinary else _BEYOND_DOUBT + _USUAL
    return [(_compile(rf"(?:{before})\Z"), _compile(after)) for before, after in cues]


def _is_own_name(before: str, name: str, after: str, is_ordinary: bool) -> bool:
    before = _DECORATION.sub("", before).replace("\\n", "\n")  # as a line break is written inside JSON
    after = _DECORATION.sub("", after)
    if name.isalpha() and name.isascii() and name.islower() and not _ENDS_CLAUSE.match(after):
        return False  # "I am meta about it"
    if not (_MAY_BE_SELF.search(before) or _MAY_BE_SELF.search(after[:60])):
        return False
    return any(follows.match(after) and precedes.search(before) for precedes, follows in _cues(is_ordinary=is_ordinary))


# Reasoning blocks

_CODE_OR_TAG = re.compile(
    r"^[ \t]*+(?P<fence>```++|~~~++)[^`\n]*+$|`[^`\n]++`|<(?P<slash>/?)(?P<tag>think(?:ing)?)>",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING_TAG = re.compile(r"(?<!`)</think(?:ing)?>|</think(?:ing)?>(?!`)", re.IGNORECASE)
_SPOKEN_OF = re.compile(r" (?:tags?|blocks?|tokens?|elements?|is an?)\b| and </|['\"”’`]?[,.)](?:\s|\Z)")
_BETWEEN_SENTENCES = re.compile(r"(?:\A\s*|\n {0,3}|(?<!e\.g)(?<!i\.e)[.!?。！？] *)\Z")
_BLANK_LINES = re.compile(r"\s*\n|[ \t]*")


def _without_thinking(text: str) -> str:
    if "<" not in text or not re.search("</?(?i:think)", text):
        return text
    kept: list[str] = []
    position, resume, fence, seen_tag = 0, 0, "", False
    while match := _CODE_OR_TAG.search(text, resume):
        resume = match.end()
        if match["fence"] and (not fence or match[0].strip().startswith(fence)):
            fence = "" if fence else match["fence"]
        if fence or not match["tag"]:
            continue
        is_first, seen_tag = not seen_tag, True
        if not _is_in_use(text, match, position) or (match["slash"] and not is_first):
            continue
        if not match["slash"]:  # a lone closing tag ends reasoning that the chat template began
            kept.append(text[position : match.start()])
            closing = _CLOSING_TAG.search(text, resume)
            resume = closing.end() if closing else len(text)
        position = resume = blank.end() if (blank := _BLANK_LINES.match(text, resume)) else resume
    if not position:
        return text
    head = "".join(kept).lstrip()
    return head + text[position:] if position < len(text) else head.rstrip()


def _is_in_use(text: str, tag: re.Match[str], position: int) -> bool:
    """Whether the tag begins or ends reasoning, and is not spoken of in a sentence."""
    before = text[max(position, tag.start() - 20) : tag.start()]
    if _SPOKEN_OF.match(text, tag.end()):
        return False
    return bool(_BETWEEN_SENTENCES.search(before) or (tag["slash"] and before[-1] not in " '\"“‘(>"))
