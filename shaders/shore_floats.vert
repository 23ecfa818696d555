// A quad for each float, from where it is back along the current.
uniform sampler2D float_x, float_z, velocity_x, velocity_z;
uniform vec4 cells;    // of the model: the first in the picture, and how many there are
uniform vec2 trail;    // takes a velocity to texture coordinates
uniform vec2 pixels;   // of the picture
uniform float radius;  // in those
out vec2 offset;       // from the float, in radii, with x along its trail
flat out float reach;  // of the trail

void main() {
    ivec2 own = ivec2(gl_InstanceID, 0);
    vec2 uv = (vec2(cell_of(float_x, own).r, cell_of(float_z, own).r) - cells.xy) / cells.zw;
    vec2 before = uv - trail * vec2(texture(velocity_x, uv).r, texture(velocity_z, uv).r);
    float height = texture(water, uv).x;
    vec4 head = camera * vec4(uv.x, height, uv.y, 1.0), tail = camera * vec4(before.x, height, before.y, 1.0);
    vec2 run = (tail.xy / tail.w - head.xy / head.w) * 0.5 * pixels / radius + vec2(1e-4, 0.0), way = normalize(run);
    reach = 16.0 * softened(length(run) / 16.0);
    offset = vec2((gl_VertexID & 1) == 0 ? -2.0 : reach + 2.0, gl_VertexID < 2 ? -2.0 : 2.0);
    vec2 shift = (way * offset.x + vec2(-way.y, way.x) * offset.y) * 2.0 * radius / pixels;
    gl_Position = head + vec4(shift, -1e-3, 0.0) * head.w;
    // Those that have left are gone, and those on land wait unseen for the flood.
    bool is_on_wall = texture(structure, uv).r > 0.0 && texture(ground, uv).r - datum > height;
    if (clamp(uv, 0.0, 1.0) != uv || texture(stains, uv).z < 0.5 || is_on_wall)
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
}
