// A loop whose turns are taken side by side.
#pragma once

#include <cstddef>
#include <exception>
#include <vector>

namespace wt {

// Calls `work(i)` for each i below `count`. Afterwards it throws what the first of them threw, if any did.
template <class Work>
void for_each_in_parallel(std::size_t count, const Work& work) {
    std::vector<std::exception_ptr> failures(count);
#pragma omp parallel for schedule(dynamic) if (count > 2)
    for (std::size_t i = 0; i < count; ++i) {
        try {
            work(i);
        } catch (...) {
            failures[i] = std::current_exception();
        }
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace wt
