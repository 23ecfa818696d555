// Lit water: its own colour, a sky reflected more at a glancing angle, and the glint of a low sun.

uniform vec3 eye;
uniform vec2 extent;
uniform float relief;
in vec2 uv;
in vec3 position;
in float depth;
out vec4 result;

void main() {
    // The gradient of the field, times how fast the height rises with the field just here.
    vec2 cell = 1.0 / vec2(textureSize(field, 0));
    float value = texture(field, uv).r, level = level_of(value), nudge = 0.01 * abs(value) + 1e-3 / gain;
    vec2 gradient = vec2(texture(field, uv + vec2(cell.x, 0.0)).r - texture(field, uv - vec2(cell.x, 0.0)).r,
                         texture(field, uv + vec2(0.0, cell.y)).r - texture(field, uv - vec2(0.0, cell.y)).r) / nudge;
    vec2 slope = relief * (height_of(level_of(value + nudge)) - height_of(level)) * gradient / (2.0 * cell * extent);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 to_eye = normalize(eye - position);
    // The sun keeps its place opposite the camera and to one side, so there is a glint from every direction.
    vec2 ahead = -normalize(eye.xz + vec2(0.0, 1e-4));
    vec3 sun = normalize(vec3(ahead.x + 0.55 * ahead.y, 1.0, ahead.y - 0.55 * ahead.x));

    vec4 model = texture(backdrop, uv);
    vec3 body = colour_of(0.6 * level, model);
    vec3 mirrored = reflect(-to_eye, normal);
    vec3 sky = mix(vec3(0.80, 0.88, 0.96), vec3(0.16, 0.28, 0.48), sqrt(clamp(mirrored.y, 0.0, 1.0)));
    float glancing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    float fresnel = 0.04 + 0.8 * glancing * glancing * glancing;
    float glow = exp(12.0 * (dot(mirrored, sun) - 1.0)), glint = glow * glow * glow * glow;
    vec3 water = mix(body * (0.45 + 0.75 * max(dot(normal, sun), 0.0)), sky, fresnel) +
                 vec3(1.0, 0.96, 0.88) * (0.75 * glint * glint * glint + 0.12 * glow);

    vec3 wall = mask_colour * mix(0.55, 1.0, smoothstep(0.002, 0.012, position.y));
    vec3 side = colour_of(0.0, model) * mix(0.7, 0.25, depth) + 0.02;
    result = vec4(depth > 0.0 ? side : mix(water, wall, model.a), 1.0);
}
