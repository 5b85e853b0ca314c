"""Time markup and masking on simulated 2 KB outputs and on hostile text: `python -m tests.benchmarks.bench_text`."""

import random
import time

from grading_app.blinding.masking import Masker
from grading_app.markup import difference, to_html
from tests.support.markup import HOSTILE

WORDS = "the of a to and in is that for it as with new system result value people because however different".split()  # noqa: SIM905
HOSTILE_TO_MASKING = {
    "names": "I am an AI and Google, " * 10_000,
    "tags": "<think>a</think> x <think> " * 10_000,
    "long words": ("I am a " + "a-" * 70 + " Google. ") * 1_500,
}


def simulated_output(rng):
    """A heading and a numbered list. One in ten mentions a maker, and one in a hundred names itself."""
    items = [f"{number}. **{rng.choice(WORDS)}**: {' '.join(rng.choices(WORDS, k=48))}." for number in range(1, 9)]
    ending = rng.choices(["", "It was made by Google.", "I am Claude."], [89, 10, 1])[0]
    return "\n\n".join(["## Answer", *items, ending])


def seconds(function, texts):
    start = time.process_time()
    for text in texts:
        function(text)
    return time.process_time() - start


def main():
    rng = random.Random(0)
    outputs = [simulated_output(rng) for _ in range(1_000)]
    print(f"to_html: {seconds(to_html, outputs):.2f} ms an output")
    print(f"difference: {seconds(lambda text: difference(text, outputs[0]), outputs):.2f} ms a pair")
    for names in (["gpt-4o", "acme-7b"], ["a", "new", "baseline"]):
        print(f"masking, systems {names}: {seconds(Masker(names).apply, outputs * 100):.1f} s for 100,000 outputs")
    functions = {"to_html": to_html, "difference": lambda text: difference(text, text[::-1]), "mask": Masker([]).apply}
    for name, text in (HOSTILE | HOSTILE_TO_MASKING).items():
        times = ", ".join(f"{label} {seconds(function, [text]):.2f} s" for label, function in functions.items())
        print(f"{name} ({len(text):,} characters): {times}")


if __name__ == "__main__":
    main()
