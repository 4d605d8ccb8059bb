// Sampling one of the numbered images of systems/rendering/gl/texture_array.py.
// IMAGES_ACROSS of them lie along each side of a layer. On nearly every driver, that is one.

#if IMAGES_ACROSS == 1

// The same, but never blended or from a smaller mipmap.
vec4 sample_full_size(sampler2DArray images, vec2 uv, float number) {
    ivec2 size = textureSize(images, 0).xy;
    return texelFetch(images, ivec3(min(ivec2(fract(uv) * vec2(size)), size - 1), max(int(number + 0.5), 0)), 0);
}

vec4 average_of(sampler2DArray images, float number) { return textureLod(images, vec3(0.5, 0.5, number), 10.0); }

// For a texture with linear filtering. A texel stays flat but for the one pixel at its edge, which is blended,
// so pixel art is crisp and has no jagged edges. `flags` are those of a face: a plant's top never blends with its
// foot, nor any edge of a picture with the one opposite.
vec4 sample_smoothly(sampler2DArray images, vec2 uv, float number, uint flags) {
    vec2 size = vec2(textureSize(images, 0).xy);
    vec2 texels_per_pixel = max(fwidth(uv) * size, 1e-4);
    vec2 edge = floor(uv * size + 0.5);
    vec2 texel = edge + clamp((uv * size - edge) / min(texels_per_pixel, 1.0), -0.5, 0.5);
    float blur = max(texels_per_pixel.x, texels_per_pixel.y);
    if ((flags & 7u) == uint(SLANTED)) texel.y = max(texel.y, blur + 0.5);
    if ((flags & uint(FLAG_PICTURE)) != 0u) {
        vec2 first = floor(max(uv - 0.001, 0.0)) * size;   // A merged quad has several copies.
        float margin = clamp(blur, 0.5, size.x / 2.0);
        texel = clamp(texel, first + margin, first + size - margin);
    }
    return textureGrad(images, vec3(texel / size, number), dFdx(uv), dFdy(uv));
}

// The image repeats, once for each unit of `uv`.
vec4 sample_image(sampler2DArray images, vec2 uv, float number) {
#if SMOOTH_TEXTURES
    return sample_smoothly(images, uv, number, 0u);
#else
    return texture(images, vec3(uv, number));
#endif
}

#else

// The texture coordinates and layer of a point in one image of the grid.
vec3 uv_in_grid(vec2 uv, float number) {
    int index = max(int(number + 0.5), 0);
    int row = index / IMAGES_ACROSS;
    vec2 cell = vec2(index % IMAGES_ACROSS, row % IMAGES_ACROSS);
    // Just short of 1, which belongs to the next image along.
    vec2 within = min(fract(uv), 0.9999);
    return vec3((cell + within) / float(IMAGES_ACROSS), row / IMAGES_ACROSS);
}

vec4 sample_image(sampler2DArray images, vec2 uv, float number) {
    // The mipmap is chosen from the coordinates before they wrap, or there would be a seam at each repeat.
    vec2 unwrapped = uv / float(IMAGES_ACROSS);
    return textureGrad(images, uv_in_grid(uv, number), dFdx(unwrapped), dFdy(unwrapped));
}

vec4 sample_full_size(sampler2DArray images, vec2 uv, float number) {
    return textureLod(images, uv_in_grid(uv, number), 0.0);
}

vec4 average_of(sampler2DArray images, float number) {
    return textureLod(images, uv_in_grid(vec2(0.5), number), 10.0);
}

// Blending would mix neighbouring images, so these have no linear filtering.
vec4 sample_smoothly(sampler2DArray images, vec2 uv, float number, uint flags) {
    return sample_image(images, uv, number);
}

#endif
