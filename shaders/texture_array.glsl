// Sampling one of the numbered images of systems/rendering/gl/texture_array.py.
// IMAGES_ACROSS of them lie along each side of a layer. On nearly every driver, that is one.

#if IMAGES_ACROSS == 1

// The image repeats, once for each unit of `uv`.
vec4 sample_image(sampler2DArray images, vec2 uv, float number) {
    return texture(images, vec3(uv, number));
}

// The same, but never from a smaller mipmap.
vec4 sample_full_size(sampler2DArray images, vec2 uv, float number) {
    return textureLod(images, vec3(uv, number), 0.0);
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

#endif
