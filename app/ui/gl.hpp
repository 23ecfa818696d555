// OpenGL objects that delete themselves. They must not outlive their context.
#pragma once

#include <glad/gl.h>

#include <glm/glm.hpp>
#include <string>
#include <string_view>

namespace wt::gl {

template <auto& generate, auto& destroy>
class Object {
public:
    Object() { generate(1, &id_); }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { destroy(1, &id_); }

    GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;

// Filtered linearly and clamped at its edges.
class Texture : public Object<glGenTextures, glDeleteTextures> {
public:
    // One float; four floats, which are only drawn into; four bytes; or one float in three dimensions.
    enum class Format { number, numbers, colour, volume };

    explicit Texture(Format format) : format_(format) {}

    // The most texels a side that this OpenGL allows. A larger texture stays blank.
    static int largest_side();

    // Leaves the contents undefined if the size changes.
    void resize(glm::ivec2 size);
    // `pixels` is an offset if a pixel buffer is bound.
    void upload(glm::ivec2 size, const void* pixels);
    // Whole columns, from this one on, of a texture that has its size.
    void upload_columns(int first, int count, const void* pixels);
    void upload_voxels(glm::ivec3 size, const void* pixels);
    glm::ivec2 size() const { return size_; }
    GLenum target() const { return format_ == Format::volume ? GL_TEXTURE_3D : GL_TEXTURE_2D; }

private:
    void set_sampling() const;

    Format format_;
    glm::ivec3 size_{};
};

// Drawing goes into the whole of a texture for as long as this lives. It leaves the viewport changed.
class DrawInto {
public:
    DrawInto(const Framebuffer& framebuffer, const Texture& texture);
    DrawInto(const DrawInto&) = delete;
    DrawInto& operator=(const DrawInto&) = delete;
    ~DrawInto();

private:
    GLint before_ = 0;
    bool scissored_ = glIsEnabled(GL_SCISSOR_TEST) != 0;
};

// Built from files in shaders/, each preceded by common.glsl and by any other that they share.
class Program {
public:
    Program(std::string_view vertex, std::string_view fragment, std::string_view shared = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(id_); }

    // The setters apply to the program in use. Textures take units in the order in which they are set.
    Program& use();
    Program& set(const char* name, int value);
    Program& set(const char* name, float value);
    Program& set(const char* name, glm::vec2 value);
    Program& set(const char* name, glm::vec3 value);
    Program& set(const char* name, glm::vec4 value);
    Program& set(const char* name, const glm::mat4& value);
    Program& set(const char* name, const Texture& texture);

private:
    GLint location(const char* name) const { return glGetUniformLocation(id_, name); }

    GLuint id_ = glCreateProgram();
    int next_unit_ = 0;
};

// For colours that have been multiplied by their alpha.
inline void blend_over() {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

// "NVIDIA GeForce RTX 4060, OpenGL 3.3"
std::string describe_context();
bool is_software_renderer();

}  // namespace wt::gl
