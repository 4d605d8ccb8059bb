"""Writes the synthesised sounds to disk."""

from tools.sounds import wav
from tools.sounds.catalogue import SOUND_DIR, render_all


def main() -> None:
    sounds = render_all()
    SOUND_DIR.mkdir(parents=True, exist_ok=True)
    for name, signal in sounds.items():
        wav.write(SOUND_DIR / f"{name}.wav", signal)
    print(f"Synthesised {len(sounds)} sounds in {SOUND_DIR}")


if __name__ == "__main__":
    main()
