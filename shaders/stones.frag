// Walls and stones with height, found by walking down each ray to the water.
uniform mat4 unproject;
uniform float most_rays, most_steps;
in vec2 uv;
out vec4 result;

vec4 wall_at(vec3 spot) { return textureLod(walls, uv_of(spot), 0.0); }

bool is_inside(vec3 spot) {
    vec4 wall = wall_at(spot);
    return wall.r > 0.42 && spot.y < crown_of(wall) * (0.5 + 0.5 * wall.g);
}

float soft_height(vec3 spot) {
    vec4 wall = wall_at(spot);
    return crown_of(wall) * wall.g;
}

vec3 shade(vec3 spot) {
    const vec2 nudge = vec2(0.003, 0.0);
    vec2 slope = vec2(soft_height(spot + nudge.xyy) - soft_height(spot - nudge.xyy),
                      soft_height(spot + nudge.yyx) - soft_height(spot - nudge.yyx)) / (2.0 * nudge.x);
    vec4 wall = wall_at(spot);
    vec3 normal = normalize(vec3(-slope.x, mix(0.2, 1.0, smoothstep(0.3, 0.9, spot.y / crown_of(wall))), -slope.y));
    vec3 sun = sun_direction(), to_eye = normalize(eye - spot);
    float lit = 0.2 + 0.16 * normal.y + 0.36 * max(dot(normal, sun), 0.0) + 0.26 * max(dot(normal, to_eye), 0.0);
    float wet = mix(0.6, 1.0, smoothstep(0.0, 0.006, spot.y));
    return mask_colour * vec3(1.0, 0.99, 0.96) * lit * wet + 0.14 * pow(max(dot(reflect(-to_eye, normal), sun), 0.0), 12.0);
}

struct Passage {
    vec3 ray;
    float from, to;  // along it, through the space that walls can fill
    float reach;     // over the water meanwhile
};

Passage passage_at(vec2 point) {
    vec4 far = unproject * vec4(point, 0.5, 1.0);
    vec3 ray = far.xyz / far.w - eye, corner = vec3(0.5 * extent.x, wall_height, 0.5 * extent.y);
    vec3 first = (corner - eye) / ray, last = (corner * vec3(-1.0, 0.0, -1.0) - eye) / ray;
    vec3 near = min(first, last), beyond = max(first, last);
    float from = max(max(near.x, near.y), max(near.z, 0.0)), to = min(beyond.x, min(beyond.y, beyond.z));
    return Passage(ray, from, to, length(ray.xz) * (to - from));
}

bool passes_near_a_wall(Passage way) {
    float nearness = 0.0, glances = min(ceil((way.reach + 0.003) / 0.025), 16.0);
    for (float i = 0.5; i < glances; ++i) nearness = max(nearness, wall_at(eye + mix(way.from, way.to, i / glances) * way.ray).b);
    return nearness > 0.012;
}

// How far along it a wall is met; negative if none is.
float first_hit(Passage way) {
    ivec2 size = textureSize(walls, 0);
    float steps = clamp(ceil(way.reach * float(max(size.x, size.y))), 4.0, most_steps);
    float stride = (way.to - way.from) / steps, i = 0.0;
    while (i <= steps && !is_inside(eye + (way.from + i * stride) * way.ray)) ++i;
    if (i > steps || way.reach <= 0.0) return -1.0;
    float t = way.from + i * stride;
    for (int round = 0; round < 3 && i > 0.0; ++round) {
        stride *= 0.5;
        if (is_inside(eye + (t - stride) * way.ray)) t -= stride;
    }
    return t;
}

// Most pixels need no ray at all. OpenGL on the CPU skips the rounds of a loop, but not the arms of a branch.
void main() {
    vec2 pixel = vec2(dFdx(uv.x), dFdy(uv.y));
    float rays = !passes_near_a_wall(passage_at(uv)) ? 0.0 : most_rays, hits = 0.0;
    vec3 spot = vec3(0.0);
    for (float i = 0.0; i < rays; ++i) {
        // No two share a row or a column.
        Passage way = passage_at(uv + pixel * ((vec2(i, mod(2.0 * i + 1.0, rays + 1.0)) + 0.5) / rays - 0.5));
        float t = first_hit(way);
        if (t < 0.0) continue;
        spot = eye + t * way.ray;
        ++hits;
    }
    result = vec4(0.0);
    for (; hits > 0.0; hits = 0.0) result = vec4(shade(spot), 1.0) * hits / rays;
    if (result.a == 0.0) discard;
}
