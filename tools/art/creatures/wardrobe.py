"""The skins being painted, reached through the models that wear them."""

from tools.art.canvas import Canvas
from tools.art.creatures.brush import Brush
from tools.art.creatures.layout import Model
from tools.art.palette import CLEAR, Ramp


class Outfit:
    """One model's boxes on its skin, with the ramps that most of them use."""

    def __init__(self, canvas: Canvas, model: Model, ramps: tuple[Ramp, ...]) -> None:
        self._canvas = canvas
        self._model = model
        self._ramps = ramps

    def box(self, part: str, index: int = 0, *ramps: Ramp) -> Brush:
        return Brush(self._canvas, self._model.parts[part][index], ramps or self._ramps)


class Wardrobe:
    def __init__(self, models: dict[str, Model]) -> None:
        self._models = models
        self.skins = {model.skin: Canvas(CLEAR, *model.skin_size) for model in models.values()}

    def outfit(self, name: str, *ramps: Ramp) -> Outfit:
        model = self._models[name]
        return Outfit(self.skins[model.skin], model, ramps)
