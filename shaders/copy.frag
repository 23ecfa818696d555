in vec2 uv;
out vec4 result;

void main() { result = texture(field, uv); }
