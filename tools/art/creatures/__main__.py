"""Writes the painted skins to disk."""

from tools.art.creatures import paint
from tools.art.creatures.layout import ROOT


def main() -> None:
    skins = paint()
    for name, canvas in skins.items():
        path = ROOT / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        canvas.to_image().save(path, optimize=True)
    print(f"Painted {len(skins)} skins")


if __name__ == "__main__":
    main()
