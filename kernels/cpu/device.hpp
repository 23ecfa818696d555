// Host memory and loops, threaded over rows.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>
#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/cpu/independent.hpp"
#include "kernels/lattice.hpp"

namespace wt::cpu {

struct HostMemory {
    // A sweep reads dozens of rows at once, each of which would otherwise be a page of its own.
    static void* allocate(std::size_t bytes) {
        constexpr std::size_t cache_line = 64, huge_page = std::size_t{2} << 20U;
        void* data = nullptr;
        if (posix_memalign(&data, bytes >= huge_page ? huge_page : cache_line, bytes) != 0) throw std::bad_alloc();
        if (bytes >= huge_page) madvise(data, bytes, MADV_HUGEPAGE);
        return data;
    }
    static void release(void* data) { std::free(data); }
    static void zero(void* data, std::size_t bytes) { std::memset(data, 0, bytes); }
    static void copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }
    static void finish() {}
};

struct Device {
    using Memory = HostMemory;
    template <class T>
    using Buffer = BasicBuffer<T, HostMemory>;

    // Below this, waking the other threads costs more than it saves.
    static constexpr std::size_t cells_worth_threads = 8192;

    template <class Function>
    static void for_each(const Rect& cells, const Function& function) {
#pragma omp parallel for schedule(dynamic, 8) firstprivate(function) if (cells.area() > cells_worth_threads)
        for (int z = cells.z0; z < cells.z1; ++z) for_row(cells, z, function);
    }

    // The same for a short function without branches, in vectors.
    template <class Function>
    static void for_each_alike(const Rect& cells, const Function& function) {
#pragma omp parallel for schedule(static) if (cells.area() > cells_worth_threads)
        for (int z = cells.z0; z < cells.z1; ++z) {
            const Function own = function;  // which no store can change
            const int x1 = cells.x1;
            WT_INDEPENDENT
            for (int x = cells.x0; x < x1; ++x) own(x, z);
        }
    }

    template <class T, class Function>
    static T reduce(const Rect& cells, const Function& function) {
        std::vector<T> rows(static_cast<std::size_t>(cells.height()));
#pragma omp parallel for schedule(dynamic, 8) firstprivate(function) if (cells.area() > cells_worth_threads)
        for (int z = cells.z0; z < cells.z1; ++z) {
            T row;
            for_row(cells, z, [&](int x, int) { row.merge(function(x, z)); });
            rows[z - cells.z0] = row;
        }
        T total;
        for (const T& row : rows) total.merge(row);
        return total;
    }

private:
    // Left to itself, GCC runs out of its allowance for inlining and calls even an array's operator[].
    template <class Function>
    [[gnu::flatten]] static void for_row(const Rect& cells, int z, const Function& function) {
        for (int x = cells.x0; x < cells.x1; ++x) function(x, z);
    }
};

}  // namespace wt::cpu
