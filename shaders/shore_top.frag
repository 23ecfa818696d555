// The land, the water over it, and the line that the flood has reached.
uniform sampler2D land;  // see shore_land.frag
uniform vec4 eye;        // in the tank, from the corner of the place (0, 0, 0); w is 0 for a view from straight above
uniform vec3 glint;      // the direction that the water mirrors brightest
uniform float line_pixels;
uniform bool is_now;  // the field ends at the present shoreline
in vec3 place;
out vec4 result;

// 1 where it is positive, with an edge a pixel wide. The edge lies inside, since what is negative may change abruptly.
float inside(float value) { return clamp(value / (fwidth(value) + 1e-12), 0.0, 1.0); }

// A sheet of water on a hill has the slope of the hill, which needs no help.
vec3 normal_of(vec4 flow) {
    vec2 slope = flow.zw * mix(0.3, 1.0, smoothstep(0.0, 0.7 * swell, flow.y));
    slope *= 0.8 * inversesqrt(1.0 + dot(slope, slope));
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

vec3 lifelike_water(vec4 bed, vec4 flow, vec2 stain, vec3 normal, float light) {
    float depth = max(flow.y, 0.0), mud = stain.y, rise = flow.x - tide;
    // Crests are lighter and troughs darker, but water is no crest for lying on high ground.
    float is_sea = smoothstep(-0.5 * swell, 0.5 * swell, depth - rise);
    float crest = softened(min(rise, depth) / swell) * (1.0 - mud) * is_sea;
    vec3 colour = mix(bed.rgb * vec3(0.74, 0.88, 0.88), sea_colour(depth, mud), opacity_of(depth, mud));
    colour += crest * (crest > 0.0 ? vec3(0.08, 0.20, 0.18) : 0.4 * colour);

    vec3 to_eye = normalize(eye.xyz - eye.w * place * size), mirrored = reflect(-to_eye, normal);
    float glancing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), glow = exp(9.0 * (dot(mirrored, glint) - 1.0));
    colour = mix(colour * light, vec3(0.62, 0.75, 0.88), 0.02 + 0.09 * mud + 0.5 * glancing * glancing * glancing);
    colour += vec3(1.0, 0.96, 0.86) * (0.09 * glow + 0.2 * glow * glow * glow * glow);

    float lace = smoothstep(0.0, 0.75, 1.25 * stain.x - bed.a + 0.3) * min(5.0 * stain.x, 1.0);
    vec3 foam = mix(vec3(0.96, 0.98, 0.98), vec3(0.97, 0.95, 0.90), mud) * (0.7 + 0.3 * min(light, 1.0));
    return mix(colour, foam, 0.92 * lace);
}

void main() {
    vec4 bed = texture(land, place.xz), flow = texture(water, place.xz), stain = texture(stains, place.xz);
    float wet = inside(flow.y), flooded = inside(stain.z - 0.5), has_field = inside(stain.y - 0.5);
    float from_line = abs(stain.z - 0.5) / (length(vec2(dFdx(stain.z), dFdy(stain.z))) + 1e-9);
    vec3 normal = normal_of(flow), colour;
    float light = 0.5 + 0.5 * max(dot(normal, sun), 0.0) / sun.y;
    if (is_lifelike) {
        vec3 sodden = mix(bed.rgb, grey_of(bed.rgb) * vec3(0.86, 0.74, 0.58), 0.6 * flooded * min(4.0 * stain.w, 1.0));
        colour = mix(sodden, lifelike_water(bed, flow, stain.xy, normal, light), wet) + 0.7 * wet * (1.0 - wet);
    } else {
        vec3 shown = colour_of(stain.x, vec4(0.0)) * mix(1.0, light, 0.5 * eye.w);
        // A map has the shoreline of the still sea.
        float sea = is_now ? wet : inside(datum + tide - texture(ground, place.xz).r);
        colour = mix(mix(vec3(grey_of(bed.rgb)), bed.rgb, 0.2) * 0.8, slate * light, sea);
        colour = mix(colour, shown, is_now ? wet * has_field : has_field);
        colour = mix(colour, vec3(step(grey_of(colour), 0.55)), 1.6 * sea * (1.0 - sea));
    }
    float line = clamp(0.5 * line_pixels + 0.5 - from_line, 0.0, min(line_pixels, 1.0));
    line *= smoothstep(0.05, 0.25, stain.w);
    // It would hide the foam of a front that is still advancing.
    if (is_lifelike) line *= 1.0 - smoothstep(0.02, 0.12, stain.x);
    result = vec4(mix(colour, is_lifelike ? vec3(1.0, 0.42, 0.22) : vec3(1.0), 0.9 * line), 1.0);
}
