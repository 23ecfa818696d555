// P and S waves as glowing fog, summed from the front along each ray. Places are shares of the model.

uniform sampler3D p_wave, s_wave;
uniform mat4 unproject;
uniform vec3 eye;
uniform vec3 wavelengths;  // across the model
uniform float stride;      // in voxels
in vec2 uv;
out vec4 result;

void main() {
    vec4 far = unproject * vec4(uv, 0.5, 1.0);
    vec3 ray = far.xyz / far.w - eye;
    vec3 first = (0.0 - eye) / ray, last = (1.0 - eye) / ray, near = min(first, last), beyond = max(first, last);
    float from = max(max(near.x, near.y), max(near.z, 0.0)), to = min(beyond.x, min(beyond.y, beyond.z));
    float step = stride / length(ray * vec3(textureSize(p_wave, 0)));
    float thickness = 1.5 * step * length(ray * wavelengths);

    result = vec4(0.0);
    for (float t = from + 0.5 * step; t < to && result.a < 0.98; t += step) {
        vec3 place = eye + t * ray;
        float p = min(abs(level_of(textureLod(p_wave, place, 0.0).r)), 1.0), s = min(level_of(textureLod(s_wave, place, 0.0).r), 1.0);
        float density = p * p + 0.6 * s * s * s * s;
        if (density < 1e-3) continue;
        vec3 colour = (p * p * colour_of(0.55 + 0.35 * p, vec4(0.0)) + (density - p * p) * colour_of(-0.3 - 0.5 * s, vec4(0.0))) / density;
        float cover = (1.0 - exp(-density * thickness * min((to - t) / step + 0.5, 1.0))) * (1.0 - result.a);
        result += cover * vec4(colour, 0.8);
    }
}
