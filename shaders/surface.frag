// Lit water: the floor and its caustics seen through it, the sky and the walls mirrored in it, and the glint of the sun.
uniform sampler2D caustics;

in vec2 uv;
in vec3 position;
in float depth;
out vec4 result;

// Faint joints between tiles, which show how the water bends the view.
float joints(vec2 place) {
    vec2 ruled = 24.0 * place, to_line = abs(fract(ruled + 0.5) - 0.5) / (fwidth(ruled) + 0.012);
    return 1.0 - min(min(to_line.x, to_line.y), 1.0);
}

// The lamp has a size, which softens their edges.
float caustics_at(vec2 place) {
    vec2 reach = vec2(0.9, 0.45) / vec2(textureSize(caustics, 0));
    float sum = 0.0;
    for (int i = 0; i < 4; ++i, reach = vec2(-reach.y, reach.x)) sum += textureLod(caustics, place + reach, 0.0).r;
    return sum / 4.0;
}

vec3 floor_colour(vec3 ray, float level, vec4 model) {
    vec3 spot = position - ray * (water_depth + position.y) / ray.y;
    // The glass sides mirror it.
    vec2 place = 1.0 - abs(1.0 - abs(uv_of(spot)));
    float light = caustics_at(place);
    if (has_walls) light *= 1.0 - 0.75 * smoothstep(0.0, 0.7, texture(walls, place).b);

    float dim = 1.0 - 0.3 * dot(spot.xz, spot.xz) / dot(extent, extent) * 4.0;
    return colour_of(level_on_floor(level, light), model) * dim * (1.0 - 0.1 * joints(spot.xz));
}

float mirrored_wall(vec3 ray) {
    vec3 halfway = position + ray * (0.5 * wall_height) / max(ray.y, 0.1);
    float cover = 0.0, looks = has_walls && texture(walls, uv_of(halfway)).b > 0.002 ? 8.0 : 0.0;
    for (float i = 0.5; i < looks; ++i) {
        vec3 spot = position + ray * (wall_height * i / 8.0) / max(ray.y, 0.1);
        vec4 wall = textureLod(walls, uv_of(spot), 0.0);
        cover = max(cover, wall.g * smoothstep(0.0, 0.006, crown_of(wall) - spot.y));
    }
    return cover;
}

void main() {
    vec4 shape = texture(slopes, uv), model = texture(backdrop, uv);
    vec3 normal = normal_of(shape), to_eye = normalize(eye - position);
    // The heights are exaggerated, and would bend the view too far.
    vec3 under = floor_colour(refract(-to_eye, normalize(normal + vec3(0.0, 0.5, 0.0)), 0.75), shape.x, model);
    vec3 water = mix(with_sky(under, normal, to_eye), 0.22 * mask_colour + 0.3 * under, 0.6 * mirrored_wall(reflect(-to_eye, normal)));
    result = vec4(depth > 0.0 ? side_colour(colour_of(0.3 * shape.x, model), model, depth) : water, 1.0);
}
