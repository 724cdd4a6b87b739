"""`arpad pair` on a knockout, beside a plain Swiss of the same size.

python -m tests.benchmarks.knockout
"""

from tests.benchmarks.keizer import pair_command
from tests.cup_generator import generate_cup
from tests.generator import generate


def main():
    print("| Processor time | Swiss | Knockout |\n|---|--:|--:|")
    for played in (0, 1, 8):
        swiss = pair_command(generate(1, 400, 9, played=played, withdrawals=0))
        cup = pair_command(generate_cup(1, 400, played, games=2))
        times = f"{swiss * 1000:.0f} ms | {cup * 1000:.0f} ms ({cup / swiss:.1f}×)"
        print(f"| `pair`, 400 players, round {played + 1} | {times} |")


if __name__ == "__main__":
    main()
