"""LaTeX as MathML, but only when all of it survives: the converter drops or guesses at what it does not know."""

import re
import unicodedata
from collections import Counter
from html import unescape
from itertools import accumulate
from xml.etree.ElementTree import Element, tostring

from latex2mathml.commands import FUNCTIONS
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

_CHILDREN = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
_LEAVES = {"mi", "mn", "mo", "mtext", "mspace"}
TAGS = {"math", "mrow", "msqrt", "mstyle", "mpadded", "mtable", "mtr", "mtd", *_CHILDREN, *_LEAVES}
ATTRIBUTES = set(
    """accent accentunder columnalign display displaystyle fence form largeop linethickness lspace mathvariant maxsize
    minsize movablelimits rspace scriptlevel stretchy width""".split()  # noqa: SIM905
)

# With symbols and function names, all that is drawn. Macros, colours, links and what moves or hides text are not.
_COMMANDS = frozenset(
    """begin end frac dfrac tfrac cfrac binom dbinom tbinom choose over sqrt left right middle big Big bigg Bigg bigl
    bigr Bigl Bigr biggl biggr Biggl Biggr text textbf textit textrm texttt mbox mathrm mathbf mathit mathsf mathtt
    mathbb mathcal mathscr mathfrak boldsymbol operatorname hat widehat bar overline underline vec tilde widetilde dot
    ddot overrightarrow overbrace underbrace overset underset stackrel substack xrightarrow xleftarrow boxed cancel
    quad qquad displaystyle textstyle limits nolimits lim limsup liminf max min sup inf det gcd Pr argmax argmin mod
    bmod pmod dots iff implies""".split()  # noqa: SIM905
)
_ENVIRONMENTS = {"align*", "array", "cases", "matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix", "split"}
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<!\\)%", r"\\%"),  # a percentage far more often than a comment
        (r"\\(begin|end)\{align(?:ed)?\}", r"\\\1{align*}"),  # or equation numbers are made up
        (r"\\(begin|end)\{gather(?:ed|\*)?\}", r"\\\1{matrix}"),
        (r"\\begin\{[pbBvV]matrix\}", r"{\g<0>"),  # so that an exponent belongs to the whole
        (r"\\end\{[pbBvV]matrix\}", r"\g<0>}"),
        (r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}"),
        (r"\\tag\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),  # or it reads as a factor
        (r"\\(?:begin|end)\{equation\*?\}", ""),
        (r"\\\\\[\d+(?:pt|mm|ex|em)\]", r"\\\\"),
    ]
]
_COMMAND = re.compile(r"\\(?:([a-zA-Z]+)|.)", re.DOTALL)
_ENVIRONMENT = re.compile(r"\\begin\{array\}\s*\{[lcr ]*\}|\\(?:begin|end)\{[^{}]*\}")
_ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak"}
_ENCLOSURES = {"box": "boxed", "updiagonalstrike": "cancelled"}
_BARS = {"mover": "overlined", "munder": "underlined"}
_LONGEST = 4_000


def to_mathml(latex: str, *, display: bool) -> str | None:
    """The formula, or None if it is broken or any of it would be lost."""
    for pattern, replacement in _REWRITES:
        latex = pattern.sub(replacement, latex)
    if len(latex) > _LONGEST or not _is_well_formed(latex):
        return None
    if "\\\\" in latex and "\\begin" not in latex and "\\substack" not in latex:
        latex = rf"\begin{{matrix}}{latex}\end{{matrix}}"  # browsers break a formula's lines only in a table
    try:
        math = convert_to_element(latex, display="block" if display else "inline")
    except Exception:  # noqa: BLE001 (its errors share no base, and bad input also raises built-in ones)
        return None
    if not all(map(_adapt, math.iter())):
        return None
    shown = "".join(math.itertext())
    if not shown.strip() or _characters(_COMMAND.sub("", _ENVIRONMENT.sub("", latex))) - _characters(shown):
        return None
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _is_well_formed(latex: str) -> bool:
    bare = _COMMAND.sub("", latex)
    depths = [0, *accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", bare))]
    begun, ended = (sorted(re.findall(rf"\\{edge}\{{([^{{}}]*)", latex)) for edge in ("begin", "end"))
    return (
        min(depths) == depths[-1] == 0
        and max(depths) <= 20
        and begun == ended
        and set(begun) <= _ENVIRONMENTS
        and not re.search(r"&#|\$", bare)
        and all(map(_is_known, filter(None, _COMMAND.findall(latex))))
    )


def _is_known(command: str) -> bool:
    return command in _COMMANDS or f"\\{command}" in FUNCTIONS or convert_symbol(f"\\{command}") is not None


def _characters(text: str) -> Counter[str]:
    """What must be seen again in the formula: all but the characters that only give it shape, or are redrawn."""
    return Counter(re.sub(r"[\s{}^_&~'.\[\]*|-]", "", unicodedata.normalize("NFKD", text)))


def _adapt(element: Element) -> bool:
    """Rewrite an element in MathML Core, which is all that browsers draw. False if that cannot be done."""
    text = re.sub(r"&#x\w+;", lambda match: unescape(match[0]), element.text or "")
    if element.tag == "mtext":
        text = re.sub(r"\\([%$&#_\xa0])", r"\1", text)
    if alphabet := _ALPHABETS.get(element.get("mathvariant", "")):
        codes = [convert_symbol(rf"\{alphabet}{{{letter}}}") for letter in text]
        text = "".join(chr(int(code, 16)) if code else letter for code, letter in zip(codes, text, strict=True))
    element.text = text
    enclosure = _ENCLOSURES.get(element.get("notation", ""))
    if element.tag in _BARS and len(element) == 2 and element[1].text == "&#x02015;":  # a bar that would not stretch
        enclosure = _BARS[element.tag]
        del element[1]
    has_lines = not element.attrib.keys().isdisjoint({"linebreak", "columnlines"})
    element.attrib = {name: value for name, value in element.attrib.items() if name in ATTRIBUTES}
    if enclosure:
        element.tag, element.attrib = "mrow", {"class": enclosure}
    if element.tag == "mi" and f"\\{text}" in FUNCTIONS:
        element.set("class", "function")
    if element.tag == "mo" and text in ("|", "‖"):
        element.attrib |= {"lspace": "0.05em", "rspace": "0.05em"}
    return (
        element.tag in TAGS
        and len(element) == _CHILDREN.get(element.tag, len(element))
        and (len(element) > 0 or element.tag not in ("msqrt", "math"))
        and not has_lines
        and not re.search(r"\\.", text)
        and not (element.tag == "mi" and text in ("_", "^"))
        and not (element.tag == "mtext" and "{" in text)
    )
