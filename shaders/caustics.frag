// Where the mesh folds over itself, its layers add.
in float spread;
out vec4 result;

void main() { result = vec4(brightness_of(spread)); }
