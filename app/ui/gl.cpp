#include "app/ui/gl.hpp"

#include <fmt/format.h>

#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "engine/base/embedded.hpp"

namespace wt {

std::span<const EmbeddedFile> shader_files();

namespace gl {
namespace {

std::string_view context_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

void attach(GLuint program, GLenum stage, std::string_view name, std::string_view shared) {
    const std::string text =
        fmt::format("#version 330 core\n{}\n{}\n#line 1\n{}", embedded(shader_files(), "common.glsl"),
                    shared.empty() ? "" : embedded(shader_files(), shared), embedded(shader_files(), name));
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    std::array<char, 4096> log{};
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) throw std::runtime_error(fmt::format("the shader {} does not compile: {}", name, log.data()));
}

}  // namespace

int Texture::largest_side() {
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texels);
    return texels;
}

void Texture::resize(glm::ivec2 size) {
    glBindTexture(GL_TEXTURE_2D, id());
    if (size == glm::ivec2(size_)) return;
    size_ = {size, 1};
    const GLint four_floats = is_software_renderer() ? GL_RGBA32F : GL_RGBA16F;  // whichever is read faster
    const bool number = format_ == Format::number;
    glTexImage2D(GL_TEXTURE_2D, 0,
                 number                       ? GL_R32F
                 : format_ == Format::numbers ? four_floats
                                              : GL_RGBA8,
                 size.x, size.y, 0, number ? GL_RED : GL_RGBA, number ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
    set_sampling();
}

void Texture::set_sampling() const {
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target(), filter, GL_LINEAR);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target(), wrap, GL_CLAMP_TO_EDGE);
}

void Texture::upload(glm::ivec2 size, const void* pixels) {
    resize(size);
    upload_columns(0, size.x, pixels);
}

void Texture::upload_columns(int first, int count, const void* pixels) {
    glBindTexture(GL_TEXTURE_2D, id());
    const bool number = format_ == Format::number;
    glTexSubImage2D(GL_TEXTURE_2D, 0, first, 0, count, size_.y, number ? GL_RED : GL_RGBA,
                    number ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
}

void Texture::upload_voxels(glm::ivec3 size, const void* pixels) {
    if (format_ != Format::volume) return upload(size, pixels);
    glBindTexture(GL_TEXTURE_3D, id());
    if (size == size_)
        return glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, size.x, size.y, size.z, GL_RED, GL_FLOAT, pixels);
    size_ = size;
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R32F, size.x, size.y, size.z, 0, GL_RED, GL_FLOAT, pixels);
    set_sampling();
}

DrawInto::DrawInto(const Framebuffer& framebuffer, const Texture& texture) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.id());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.id(), 0);
    glViewport(0, 0, texture.size().x, texture.size().y);
    glDisable(GL_SCISSOR_TEST);
}

DrawInto::~DrawInto() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, before_);
    if (scissored_) glEnable(GL_SCISSOR_TEST);
}

Program::Program(std::string_view vertex, std::string_view fragment, std::string_view shared) {
    attach(id_, GL_VERTEX_SHADER, vertex, shared);
    attach(id_, GL_FRAGMENT_SHADER, fragment, shared);
    glLinkProgram(id_);
    GLint linked = 0;
    std::array<char, 4096> log{};
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    if (linked == 0) throw std::runtime_error(fmt::format("the shader {} does not link: {}", fragment, log.data()));
}

Program& Program::use() {
    glUseProgram(id_);
    next_unit_ = 0;
    return *this;
}

Program& Program::set(const char* name, int value) { return glUniform1i(location(name), value), *this; }
Program& Program::set(const char* name, float value) { return glUniform1f(location(name), value), *this; }
Program& Program::set(const char* name, glm::vec2 value) { return glUniform2fv(location(name), 1, &value.x), *this; }
Program& Program::set(const char* name, glm::vec3 value) { return glUniform3fv(location(name), 1, &value.x), *this; }
Program& Program::set(const char* name, glm::vec4 value) { return glUniform4fv(location(name), 1, &value.x), *this; }

Program& Program::set(const char* name, const glm::mat4& value) {
    glUniformMatrix4fv(location(name), 1, GL_FALSE, glm::value_ptr(value));
    return *this;
}

Program& Program::set(const char* name, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + next_unit_);
    glBindTexture(texture.target(), texture.id());
    glActiveTexture(GL_TEXTURE0);
    return set(name, next_unit_++);
}

std::string describe_context() {
    return fmt::format("{}, OpenGL {}", context_string(GL_RENDERER), context_string(GL_VERSION));
}

bool is_software_renderer() {
    const std::string_view renderer = context_string(GL_RENDERER);
    return renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");
}

}  // namespace gl
}  // namespace wt
