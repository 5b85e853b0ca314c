"""How long 100,000 simulated outputs of 2 KB take to write and to read, in seconds of processor time."""

import random
import time

from grading_app.formats import FORMATS, Upload, read_dataset, write_table


def main():
    words = ["alpha", "beta,", "gamma", "délta", '"quoted"', "line\n", "epsilon", "zeta"]
    text = " ".join(random.Random(1).choices(words, k=1000))
    rows = [
        {"case_id": f"q{n // 2}", "prompt": f"Question {n // 2}?", "system": "ab"[n % 2]}
        | {"output": f"{n} {text[n % 999 :][:2000]}", "topic": f"t{n // 2 % 9}", "latency_ms": str(n % 900)}
        for n in range(100_000)
    ]
    for file_format in FORMATS:
        start = time.process_time()
        data = write_table(rows, file_format)
        written = time.process_time()
        assert len(read_dataset([Upload("file", data)]).outputs) == len(rows)
        print(f"{file_format:8} write {written - start:5.1f}  read {time.process_time() - written:5.1f}", flush=True)


if __name__ == "__main__":
    main()
