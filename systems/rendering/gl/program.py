"""Compiling the files in `shaders/`, with errors that name the file and line."""

import ctypes
import re
from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable

from pyglet import gl
from pyglm import glm

from components import GameError
from components.content.post_pass import PostPass
from components.voxels.grid import UP
from systems.rendering.gl import driver
from systems.shared.chunks import quads

SAMPLERS = (
    *("tiles", "faces", "quads", "skins", "cutaway_map", "pictures", "cloud_map", "roof_map"),
    *("terrain_shadows", "body_shadows", "scene_color", "scene_depth", "bloom", "light_shafts", "picture"),
)
TEXTURE_UNITS = {sampler: unit for unit, sampler in enumerate(SAMPLERS, start=1)}
"""The unit of each sampler, in every program. Unit 0 is left to pyglet."""
FRAME_BINDING = 7
"""The binding of the `Frame` block. pyglet hands out its own from 0."""
QUAD_DEFINES = {
    name: value for name, value in vars(quads).items() if name.isupper() and isinstance(value, int | float)
}
"""The constants of the quad layout. Every shader gets them as `#define`s, so they are written only once."""
Uniform = float | tuple[float, float, float] | glm.mat4
Lines = list[tuple[str, str]]
MAX_LOG_BYTES = 4096
INCLUDE = re.compile(r'#include "(.+)"')
SHADERS: Traversable = files("shaders")


class Program:
    """A linked vertex and fragment shader.

    pyglet's own class cannot hold buffer samplers, and raises for a uniform that was optimised away.
    """

    def __init__(
        self, handle: int, vertex: str, fragment: str, defines: dict[str, object], ending: PostPass | None
    ) -> None:
        self.id = handle
        self._locations: dict[str, int] = {}
        self._values: dict[str, object] = {}
        gpu = driver.current_driver()
        of_driver = {"IMAGES_ACROSS": gpu.images_across, "INDEXED": int(gpu.vertex_id_includes_base_vertex)}
        defines = {**QUAD_DEFINES, "UP": UP, **of_driver, **defines}
        fragment_lines = _source_lines(fragment)
        if ending:
            numbered = enumerate(ending.source.splitlines(), start=1)
            fragment_lines += [(line, f"{ending.file}:{number}") for number, line in numbered]
        last_file = ending.file if ending else f"shaders/{fragment}"
        for shader in (
            (f"shaders/{vertex}", _source_lines(vertex), gl.GL_VERTEX_SHADER),
            (last_file, fragment_lines, gl.GL_FRAGMENT_SHADER),
        ):
            _attach(self.id, *shader, defines)
        gl.glLinkProgram(self.id)
        if log := _error_log(self.id, gl.glGetProgramiv, gl.GL_LINK_STATUS, gl.glGetProgramInfoLog):
            raise GameError(f"shaders/{vertex} and {last_file} do not link: {log}")

        frame_block = gl.glGetUniformBlockIndex(self.id, b"Frame")
        if frame_block != gl.GL_INVALID_INDEX:
            gl.glUniformBlockBinding(self.id, frame_block, FRAME_BINDING)
        gl.glUseProgram(self.id)
        for sampler, unit in TEXTURE_UNITS.items():
            gl.glUniform1i(gl.glGetUniformLocation(self.id, sampler.encode()), unit)

    def use(self, **uniforms: Uniform) -> None:
        """Make this the current program, and set those of the given uniforms whose values have changed."""
        gl.glUseProgram(self.id)
        for name, value in uniforms.items():
            if self._values.get(name) == value:
                continue
            self._values[name] = value
            if name not in self._locations:
                self._locations[name] = gl.glGetUniformLocation(self.id, name.encode())
            if isinstance(value, tuple):
                gl.glUniform3f(self._locations[name], *value)
            elif isinstance(value, glm.mat4):
                floats = (gl.GLfloat * 16).from_buffer_copy(value.to_bytes())
                gl.glUniformMatrix4fv(self._locations[name], 1, False, floats)
            else:
                gl.glUniform1f(self._locations[name], value)


def _attach(program: int, file: str, source: Lines, kind: int, defines: dict[str, object]) -> None:
    """Compile one shader, and give it to a program, which deletes it in the end."""
    header = ["#version 330 core", *(f"#define {key} {value}" for key, value in defines.items())]
    lines = [(line, file) for line in header] + source
    text = ctypes.create_string_buffer("\n".join(line for line, _ in lines).encode())
    shader: int = gl.glCreateShader(kind)
    gl.glAttachShader(program, shader)
    gl.glDeleteShader(shader)
    gl.glShaderSource(shader, 1, ctypes.byref(ctypes.cast(text, ctypes.POINTER(ctypes.c_char))), None)
    gl.glCompileShader(shader)
    # Only the status decides. Some drivers fill the log with warnings about a good shader.
    if log := _error_log(shader, gl.glGetShaderiv, gl.GL_COMPILE_STATUS, gl.glGetShaderInfoLog):
        error = next((line for line in log.splitlines() if "error" in line.lower()), log)
        origin = file
        # Drivers write the place as 0:LINE or 0(LINE), counting the lines of the joined text.
        if place := re.search(r"\b0[:(](\d+)(\(\d+\)|\))?[\s:]*", error):
            line_number = min(int(place[1]), len(lines))
            _, origin = lines[line_number - 1]
            error = error[place.end() :]
        raise GameError(f"{origin}: the shader does not compile: {error}")


def _source_lines(name: str) -> Lines:
    """A file's lines with its `#include`s filled in, each with the file and line that it came from."""
    try:
        source = (SHADERS / name).read_bytes().decode("utf-8-sig", errors="replace")
    except OSError as error:
        raise GameError(f"shaders/{name} cannot be read ({error.strerror}). Reinstall the game.") from None
    lines = []
    for number, line in enumerate(source.splitlines(), start=1):
        if included := INCLUDE.match(line):
            lines += _source_lines(included[1])
        else:
            lines.append((line, f"shaders/{name}:{number}"))
    return lines


def _error_log(
    handle: int, get: Callable[..., None], status: int, get_log: Callable[..., None]
) -> str | None:
    """The driver's log if a shader failed to compile or a program to link, and otherwise None."""
    succeeded = gl.GLint()
    get(handle, status, succeeded)
    if succeeded.value:
        return None
    log = ctypes.create_string_buffer(MAX_LOG_BYTES)
    get_log(handle, len(log), None, log)
    return log.value.decode(errors="replace").strip() or "no reason given"
