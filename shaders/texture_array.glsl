// Sampling one of the numbered pictures of systems/rendering/gl/texture_array.py.
// PICTURES_ACROSS of them lie along each side of a layer. On nearly every driver, that is one.

#if PICTURES_ACROSS == 1

// The picture repeats, once for each unit of `place`.
vec4 picture(sampler2DArray pictures, vec2 place, float number) {
    return texture(pictures, vec3(place, number));
}

// The same with no mipmap.
vec4 sharp_picture(sampler2DArray pictures, vec2 place, float number) {
    return textureLod(pictures, vec3(place, number), 0.0);
}

#else

vec3 place_in_grid(vec2 place, float number) {
    int index = max(int(number + 0.5), 0), row = index / PICTURES_ACROSS;
    vec2 cell = vec2(index % PICTURES_ACROSS, row % PICTURES_ACROSS);
    // Just short of 1, which belongs to the next picture along.
    vec2 within = min(fract(place), 0.9999);
    return vec3((cell + within) / float(PICTURES_ACROSS), row / PICTURES_ACROSS);
}

vec4 picture(sampler2DArray pictures, vec2 place, float number) {
    // The mipmap is chosen from the place before it wraps, or there would be a seam at each repeat.
    vec2 unwrapped = place / float(PICTURES_ACROSS);
    return textureGrad(pictures, place_in_grid(place, number), dFdx(unwrapped), dFdy(unwrapped));
}

vec4 sharp_picture(sampler2DArray pictures, vec2 place, float number) {
    return textureLod(pictures, place_in_grid(place, number), 0.0);
}

#endif
