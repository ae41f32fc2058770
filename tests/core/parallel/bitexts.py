"""Two made-up languages, whose lines agree in nothing but their lengths."""

import random


def bitext(count, seed=0):
    chance = random.Random(seed)

    def sentence(letters, words):
        made = ("".join(chance.choices(letters, k=chance.randint(3, 6))) for _ in range(words))
        return " ".join(made).capitalize() + "."

    sizes = [chance.randint(3, 30) for _ in range(count)]
    source = [sentence("aeiouktnsr", size) for size in sizes]
    return source, [sentence("αειουκτνπρ", size + chance.randint(-1, 2)) for size in sizes]


def save(folder, files):
    """Write files from their lines, and give their paths."""
    for name, lines in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return [folder / name for name in files]
