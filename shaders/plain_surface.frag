// Lit water for OpenGL on the CPU. Its caustics lie on the surface, and it mirrors only the sky.
in vec2 uv;
in vec3 position;
in float depth;
out vec4 result;

void main() {
    vec4 shape = texture(slopes, uv), model = texture(backdrop, uv);
    vec3 normal = normal_of(shape);
    vec3 under = colour_of(level_on_floor(shape.x, brightness_of(max(shape.w, 0.0))), model);
    result = vec4(depth > 0.0 ? side_colour(under, model, depth) : with_sky(under, normal, normalize(eye - position)), 1.0);
}
