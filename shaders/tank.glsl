// Shared by the shaders of lit water. The tank is centred on the origin with y up, and its longer side is 1.
uniform sampler2D slopes, walls;  // see slopes.frag and walls.frag
uniform vec3 eye;
uniform vec2 extent;
uniform float relief;
uniform bool has_walls;

const float water_depth = 0.045, wall_height = 0.03;

vec2 uv_of(vec3 position) { return position.xz / extent + 0.5; }

// The lamp has a size, so even a focus is only so bright.
float brightness_of(float spread) { return 1.02 * inversesqrt(spread * spread + 0.04); }

// It keeps its place opposite the camera and to one side, so there is a glint from every direction.
vec3 sun_direction() {
    vec2 ahead = -normalize(eye.xz + vec2(0.0, 1e-4));
    return normalize(vec3(ahead.x + 0.55 * ahead.y, 1.0, ahead.y - 0.55 * ahead.x));
}

// A thin wall is low, and a stone rises toward its middle.
float crown_of(vec4 wall) {
    float low = 1.0 - smoothstep(0.35, 1.0, wall.b);
    return wall_height * (1.0 - 0.58 * low * low);
}

vec3 normal_of(vec4 shape) { return normalize(vec3(-relief * shape.y, 1.0, -relief * shape.z)); }

// Bright light takes the colour of a crest, and shade that of a trough. A map casts no light.
float level_on_floor(float level, float light) {
    return is_map ? 0.8 * level : 0.26 * level + (light > 1.0 ? 1.0 - exp(0.42 * (1.0 - light)) : 0.55 * (light - 1.0));
}

// The sky is mirrored more at a glancing angle.
vec3 with_sky(vec3 under, vec3 normal, vec3 to_eye) {
    vec3 sun = sun_direction(), mirrored = reflect(-to_eye, normal);
    vec3 sky = mix(vec3(0.80, 0.88, 0.96), vec3(0.10, 0.20, 0.38), sqrt(clamp(mirrored.y, 0.0, 1.0)));
    float glancing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), fresnel = 0.04 + 0.8 * glancing * glancing * glancing;
    float glow = exp(12.0 * (dot(mirrored, sun) - 1.0)), glint = glow * glow * glow * glow;
    return mix(under * (0.55 + 0.55 * max(dot(normal, sun), 0.0)), sky, fresnel) +
           vec3(1.0, 0.96, 0.88) * (0.8 * glint * glint * glint + 0.08 * glow);
}

vec3 side_colour(vec3 water, vec4 model, float depth) { return mix(water, 0.7 * mask_colour, model.a) * mix(0.7, 0.25, depth) + 0.02; }
