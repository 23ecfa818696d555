// A bright dot with a dark edge, and a trail that fades.
uniform float radius;
in vec2 offset;
flat in float reach;
out vec4 result;

void main() {
    float outside = (length(offset) - 1.0) * radius, along = clamp(offset.x / reach, 0.0, 1.0);
    float core = clamp(0.5 - outside, 0.0, 1.0), edge = 0.35 * clamp(1.3 - outside, 0.0, 1.0);
    float wake = 0.6 * (1.0 - along) * step(0.0, offset.x) * clamp(0.5 + (0.55 - abs(offset.y)) * radius, 0.0, 1.0);
    float bright = max((0.55 + 0.45 * min(reach, 1.0)) * core, wake);
    result = vec4((is_lifelike ? vec3(1.0, 0.84, 0.36) : vec3(1.0)) * bright, max(bright, edge));
}
