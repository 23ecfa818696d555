// Shared by the shaders of a flooded shore. A place is (u, metres above the datum, v).
uniform mat4 camera;
uniform vec3 size;                    // takes a place to the tank, whose longer side is 1
uniform vec3 sun;                     // toward it, in the tank
uniform sampler2D ground, structure;  // metres; the first is not less the datum, and includes the second
uniform sampler2D water, stains;      // see shore_water.frag and shore_stains.frag
uniform float datum, tide;
uniform float swell;       // the height of the usual wave
uniform float sea_depth;   // at its deepest
uniform bool is_lifelike;  // or else the water has the colours of a field

const vec3 concrete = vec3(0.74, 0.73, 0.70), slate = vec3(0.17, 0.20, 0.25);

float softened(float value) { return value * inversesqrt(1.0 + value * value); }

vec4 cell_of(sampler2D image, ivec2 cell) {
    return texelFetch(image, clamp(cell, ivec2(0), textureSize(image, 0) - 1), 0);
}

// Of the nine cells around one, in a blur.
ivec2 neighbour(int i) { return ivec2(i % 3, i / 3) - 1; }
float weight_of(ivec2 offset) { return float((2 - abs(offset.x)) * (2 - abs(offset.y))); }

float grey_of(vec3 colour) { return dot(colour, vec3(0.3, 0.6, 0.1)); }

// Of water too deep to see through.
vec3 sea_colour(float depth, float mud) {
    vec3 clear = mix(vec3(0.13, 0.58, 0.62), vec3(0.035, 0.20, 0.38), 1.0 - exp(-2.4 * depth / sea_depth));
    vec3 cloudy = mix(clear, vec3(0.24, 0.50, 0.45), min(2.0 * mud, 1.0));
    return mix(cloudy, vec3(0.40, 0.35, 0.22), 0.85 * smoothstep(0.35, 1.0, mud));
}

// How much of its bed it hides.
float opacity_of(float depth, float mud) {
    float clarity = min(0.16 * sea_depth, 2.0 * swell);
    return 1.0 - (0.72 - 0.55 * mud) * exp(-depth * (1.0 + 5.0 * mud) / clarity);
}

// A mesh with a quad more than the cells has its corners on their centres, and on the rim.
vec2 on_mesh(vec2 corner, vec2 quads) { return clamp((corner - 0.5) / (quads - 1.0), 0.0, 1.0); }
