"""A small SVG drawing, in pixels from its top left."""

from html import escape

PAPER, INK, FAINT = "#fffaf0", "#2b2118", "#d9cfbf"
STONE, GREEN, BLUE, GOLD, RED = "#8d877f", "#6aa84f", "#4a86c8", "#f2b632", "#c8553d"
PALE_GREEN, PALE_BLUE, PALE_GOLD = "#cfe6c2", "#cfe0f2", "#fbe6ad"
Point = tuple[float, float]


class Drawing:
    """Shapes, each drawn over those before it."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._shapes: list[str] = []
        self.box((0, 0), width, height, PAPER)

    def box(
        self, corner: Point, width: float, height: float, fill: str = "none", outline: str = "none"
    ) -> None:
        x, y = corner
        place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        self._shapes.append(f'<rect {place} fill="{fill}" stroke="{outline}"/>')

    def dot(self, middle: Point, color: str = INK) -> None:
        x, y = middle
        self._shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5" fill="{color}"/>')

    def line(self, *points: Point, color: str = INK, width: float = 1.5) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        self._shapes.append(
            f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'
        )

    def text(self, at: Point, words: str, anchor: str = "middle", color: str = INK, size: int = 13) -> None:
        """One line, centred on the height of `at`. `anchor` is start, middle or end."""
        x, baseline = at[0], at[1] + size * 0.35
        style = f'text-anchor="{anchor}" fill="{color}" font-size="{size}"'
        self._shapes.append(f'<text x="{x:.1f}" y="{baseline:.1f}" {style}>{escape(words)}</text>')

    def key(self, corner: Point, meanings: dict[str, str]) -> None:
        """A list of colours, each beside what it means."""
        x, y = corner
        for color, meaning in meanings.items():
            self.box((x, y), 16, 16, color, STONE)
            self.text((x + 24, y + 8), meaning, "start")
            y += 26

    def svg(self) -> str:
        size = f'width="{self._width}" height="{self._height}" viewBox="0 0 {self._width} {self._height}"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
        return "\n".join([opening, *self._shapes, "</svg>\n"])
