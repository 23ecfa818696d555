// Shared by every shader. Texture coordinates run from the top left of the cropped model.

uniform sampler2D field;     // values of the wavefield, or of its map
uniform sampler2D backdrop;  // see backdrop.frag
uniform sampler2D palette;
uniform float gain;         // takes a value to the range -1..1
uniform float compression;  // 0 for a linear scale
uniform float decibels;     // the range of a logarithmic scale, or 0
uniform bool is_map;        // never negative
uniform bool is_squared;    // the picture holds the root of what is shown
uniform bool model_in_colour;  // the backdrop then holds colours, and not tints
uniform vec3 mask_colour;  // of walls, or of empty space

// Catmull-Rom interpolation from five bilinear reads; the corner terms that it leaves out are negligible.
float cubic(sampler2D image, vec2 uv) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 centre = floor(uv * size - 0.5) + 0.5;
    vec2 f = uv * size - centre;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5);
    vec2 after = f * f * (0.5 * f - 0.5);
    vec2 inner = 1.0 - before - after;
    vec2 middle = (centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner) / size;
    vec2 low = (centre - 1.0) / size, high = (centre + 2.0) / size;
    vec4 weights = vec4(before.x * inner.y, after.x * inner.y, before.y * inner.x, after.y * inner.x);
    vec4 arms = vec4(texture(image, vec2(low.x, middle.y)).r, texture(image, vec2(high.x, middle.y)).r,
                     texture(image, vec2(middle.x, low.y)).r, texture(image, vec2(middle.x, high.y)).r);
    float core = inner.x * inner.y;
    return (core * texture(image, middle).r + dot(weights, arms)) / (core + dot(weights, vec4(1.0)));
}

// The inverse of ColourScale::value_at.
float level_of(float value) {
    if (is_map) value = max(value, 0.0);
    float level = clamp(value * gain, -1e3, 1e3);
    if (is_squared) level *= level;
    if (decibels > 0.0) return sign(level) * max(1.0 + 8.6859 * log(abs(level) + 1e-30) / decibels, 0.0);
    return compression > 0.0 ? sign(level) * asinh(compression * abs(level)) / asinh(compression) : level;
}

// Of the 3D surface, in units of its relief. It levels off, so that a strong source does not raise a spike.
float height_of(float level) { return level * inversesqrt(1.0 + level * level / 2.25); }

// The colour of a level, with the model showing through where the wave is weak.
vec3 colour_of(float level, vec4 model) {
    level = clamp(level, -1.0, 1.0);
    float last = float(textureSize(palette, 0).x - 1);
    vec4 colour = texture(palette, vec2(((is_map ? level : 0.5 + 0.5 * level) * last + 0.5) / (last + 1.0), 0.5));
    // The palette's alpha says whether the model lightens it or darkens it.
    float quiet = 1.0 - abs(level);
    if (model_in_colour) return mix(colour.rgb, model.rgb, pow(quiet, 4.0));
    return colour.rgb + (2.0 * colour.a - 1.0) * quiet * quiet * model.rgb;
}

// Of two waves. Each takes one arm of the palette, and their lights add. They stop short of the ends, where the arms look alike.
vec3 colour_of_pair(float first, float other, vec4 model) {
    first = 0.8 * min(abs(first), 1.0);
    other = 0.8 * min(abs(other), 1.0);
    vec4 none = vec4(0.0);
    return colour_of(max(first, other) * (first > other ? 1.0 : -1.0), model) +
           colour_of(min(first, other) * (first > other ? -1.0 : 1.0), none) - colour_of(0.0, none);
}

// The quiet picture of a property. `scale` is the value that gets no tint, and 1 over the difference that gets a full one.
vec3 tint_of(sampler2D property, vec2 uv, vec2 scale) {
    float contrast = (texture(property, uv).r - scale.x) * scale.y;
    vec3 tint = contrast > 0.0 ? contrast * vec3(0.22, 0.22, 0.225) : -contrast * vec3(0.11, 0.15, 0.20);

    // A faint line along each boundary, from the change over one cell.
    vec2 cell = 0.5 / vec2(textureSize(property, 0));
    vec2 change = vec2(texture(property, uv + vec2(cell.x, 0.0)).r - texture(property, uv - vec2(cell.x, 0.0)).r,
                       texture(property, uv + vec2(0.0, cell.y)).r - texture(property, uv - vec2(0.0, cell.y)).r);
    return tint + 0.045 * smoothstep(0.012, 0.09, length(change) * scale.y);
}

vec3 land_colour(float height) { return mix(vec3(0.25, 0.26, 0.25), vec3(0.47, 0.45, 0.42), sqrt(clamp(height / 5000.0, 0.0, 1.0))); }

// Lighter where it is shallow, and on the slopes that face the light.
vec3 sea_tint(float height, float light) {
    return (0.3 + 0.9 * (1.0 - sqrt(clamp(-height / 7500.0, 0.0, 1.0))) + 0.3 * light) * vec3(0.05, 0.085, 0.12);
}
