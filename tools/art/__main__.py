"""Writes the painted textures to disk."""

from tools.art.catalogue import TEXTURE_DIR, paint_all


def main() -> None:
    textures = paint_all()
    for name, canvas in textures.items():
        path = TEXTURE_DIR / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        canvas.to_image().save(path, optimize=True)
    print(f"Painted {len(textures)} textures in {TEXTURE_DIR}")


if __name__ == "__main__":
    main()
