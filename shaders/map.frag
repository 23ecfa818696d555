// The sea on a map or a globe, with its coasts, a graticule, and contours of the time of arrival.

uniform sampler2D arrival, world;
uniform vec4 patch_degrees;  // the north-west corner of the textures, and their width and height
uniform mat4 axes;           // see Camera::globe_axes
uniform bool globe, shows_world, magnified, is_arrival;
uniform float contour, graticule;  // seconds and degrees between lines; 0 for none
in vec2 uv;                        // on a globe, in its radii from the middle of the view
out vec4 result;

// Bilinear among the cells that the wave has reached; 0 where it has not.
float time_at(sampler2D times, vec2 place) {
    vec2 position = place * vec2(textureSize(times, 0)) - 0.5, share = fract(position);
    float sum = 0.0, weight = 0.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        float time = texelFetch(times, clamp(ivec2(floor(position)) + corner, ivec2(0), textureSize(times, 0) - 1), 0).r;
        vec2 parts = mix(1.0 - share, share, vec2(corner));
        sum += parts.x * parts.y * time;
        weight += time > 0.0 ? parts.x * parts.y : 0.0;
    }
    return weight > 0.2 ? sum / weight : 0.0;
}

// 1 within about a pixel of each whole number. Lines that would crowd together fade out.
float lines(float value, float per_pixel) {
    float pixels = abs(fract(value + 0.5) - 0.5) / max(per_pixel, 1e-9);
    return clamp(1.1 - pixels, 0.0, 1.0) * (1.0 - smoothstep(0.15, 0.4, per_pixel));
}

vec3 sea_and_land(vec2 place) {
    vec4 model = texture(backdrop, place);
    float level;
    if (is_arrival) {
        float time = time_at(field, place);
        level = time > 0.0 ? max(1.0 - time * gain, 0.0) : 0.0;
    } else {
        level = level_of(magnified ? cubic(field, place) : texture(field, place).r);
    }
    vec3 colour = colour_of(level, model);
    if (contour > 0.0) {
        float steps = time_at(arrival, place) / contour, line = lines(steps, length(vec2(dFdx(steps), dFdy(steps))));
        vec3 ink = dot(colour, vec3(0.3, 0.6, 0.1)) > 0.55 ? vec3(0.0) : vec3(1.0);
        colour = mix(colour, ink, steps > 0.5 ? 0.45 * line : 0.0);
    }
    return mix(colour, model.rgb, model.a) + 0.6 * model.a * (1.0 - model.a);
}

// Like the model at rest. Land is a little faded, to show that no wave is computed there.
vec3 rest_of_world(vec2 degree) {
    vec2 size = vec2(textureSize(world, 0));
    float height = shows_world ? texture(world, (vec2(fract(degree.x / 360.0), 0.5 - degree.y / 180.0) * (size - 1.0) + 0.5) / size).r : -4000.0;
    vec3 sea = colour_of(0.0, vec4(sea_tint(height, 0.0), 0.0));
    return mix(sea, mix(sea, land_colour(height), 0.8), smoothstep(-40.0, 40.0, height));
}

void main() {
    vec2 place = uv, degree = patch_degrees.xy + uv * patch_degrees.zw * vec2(1.0, -1.0);
    float facing = sqrt(max(1.0 - dot(uv, uv), 0.0));
    if (globe) {
        vec3 outward = mat3(axes) * normalize(vec3(uv, facing));
        degree = degrees(vec2(atan(outward.y, outward.x), asin(clamp(outward.z, -1.0, 1.0))));
        place = vec2(mod(degree.x - patch_degrees.x, 360.0), patch_degrees.y - degree.y) / patch_degrees.zw;
    }
    vec3 colour = sea_and_land(place);
    if (globe && (place.x > 1.0 || place.y < 0.0 || place.y > 1.0)) colour = rest_of_world(degree);

    if (graticule > 0.0) {
        // Longitude jumps at 180 degrees, so its rate is taken from whichever half of the circle does not.
        vec2 rate = vec2(min(fwidth(degree.x), fwidth(mod(degree.x, 360.0))), fwidth(degree.y)) / graticule;
        // Meridians stop short of the poles, where they would crowd into a blot.
        float meridian = lines(degree.x / graticule, rate.x) * (1.0 - smoothstep(70.0, 80.0, abs(degree.y)) * float(globe));
        colour = mix(colour, vec3(0.6), 0.13 * max(meridian, lines(degree.y / graticule, rate.y)));
    }
    result = vec4(colour, 1.0);
    if (globe) {
        float beyond = length(uv) - 1.0, glow = 0.16 * exp(-60.0 * abs(beyond));
        result = vec4(colour * (0.62 + 0.38 * sqrt(facing)), 1.0) * clamp(0.5 - beyond / fwidth(beyond), 0.0, 1.0);
        result = glow * vec4(0.5, 0.7, 1.0, 1.0) + (1.0 - glow) * result;
    }
}
