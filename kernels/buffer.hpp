// An array in the memory of some processor. `Memory` has allocate, release, zero and copy, all in bytes.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>

namespace wt {

template <class T, class Memory>
class BasicBuffer {
public:
    T* data() const { return data_.get(); }  // null while the size is zero
    std::size_t size() const { return size_; }

    // Keeps the contents if the size is unchanged, and is all zero otherwise.
    void resize(std::size_t size) {
        if (size == size_) return;
        data_.reset();
        size_ = 0;
        if (size > 0) data_.reset(static_cast<T*>(Memory::allocate(size * sizeof(T))));
        size_ = size;
        zero();
    }

    // For scratch space: allocating is slow on a GPU, so it only grows, and with room to spare.
    void reserve(std::size_t size) {
        if (size > size_) resize(size + size / 4);
    }

    void zero() {
        if (size_ > 0) Memory::zero(data(), size_ * sizeof(T));
    }

    void assign(std::span<const T> values) {
        reserve(values.size());
        if (!values.empty()) Memory::copy(data(), values.data(), values.size_bytes());
    }

    // Also waits for the work queued so far, even if there is nothing to copy.
    void copy_to(std::span<T> values) const {
        if (!values.empty()) Memory::copy(values.data(), data(), values.size_bytes());
        Memory::finish();
    }

private:
    struct Release {
        void operator()(T* data) const { Memory::release(data); }
    };
    std::unique_ptr<T, Release> data_;
    std::size_t size_ = 0;
};

// A copy of several buffers, in the memory of their own processor.
class SavedValues {
public:
    std::size_t bytes() const { return data_ ? bytes_ : 0; }

    template <class Buffers>
    static std::size_t bytes_of(const Buffers& buffers) {
        std::size_t total = 0;
        for (const auto* buffer : buffers) total += buffer->size() * sizeof(float);
        return total;
    }

    // Allocates only if its size must change.
    template <class Memory, class Buffers>
    void save(const Buffers& buffers) {
        if (bytes() != bytes_of(buffers)) {
            data_.reset();
            data_ = {static_cast<float*>(Memory::allocate(bytes_ = bytes_of(buffers))), Memory::release};
        }
        for_each(buffers, [](float* saved, const float* own, std::size_t size) { Memory::copy(saved, own, size); });
    }

    template <class Memory, class Buffers>
    void restore(const Buffers& buffers) const {
        if (bytes() != bytes_of(buffers)) throw std::logic_error("the saved values do not fit the buffers");
        for_each(buffers, [](const float* saved, float* own, std::size_t size) { Memory::copy(own, saved, size); });
    }

private:
    template <class Buffers, class Copy>
    void for_each(const Buffers& buffers, Copy copy) const {
        float* saved = data_.get();
        for (const auto* buffer : buffers) {
            if (buffer->size() > 0) copy(saved, buffer->data(), buffer->size() * sizeof(float));
            saved += buffer->size();
        }
    }

    std::unique_ptr<float, void (*)(void*)> data_{nullptr, nullptr};
    std::size_t bytes_ = 0;
};

}  // namespace wt
