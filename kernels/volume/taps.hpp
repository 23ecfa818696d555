// Sources and receivers in a slab. Each sum is taken by one thread, in a fixed order.
#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vector>

#include "kernels/volume/site.hpp"

namespace wt {

struct Term {
    std::ptrdiff_t offset = 0;  // from the first field
    float weight = 0;
    int column = 0;
};

// Those that lie in this process's part.
inline std::vector<Term> terms_of(std::span<const Tap> taps, const Volume& volume) {
    std::vector<Term> terms;
    for (const Tap& tap : taps) {
        const Cell cell = volume.slab.cell_of(tap.x, tap.y, tap.z);
        if (cell[X] < 0 || cell[X] >= volume.slab.whole[X] || cell[Z] < 0 || cell[Z] >= volume.slab.whole[Z])
            throw std::logic_error("a tap lies outside the grid");
        if (volume.slab.holds(cell))
            terms.push_back({tap.field * volume.field_stride + volume.slab.index(cell), tap.weight, tap.column});
    }
    return terms;
}

template <class Device>
class GroupedTerms {
public:
    // A group for each value of `key`.
    template <class Key>
    void fill(std::vector<Term> terms, Key key) {
        std::stable_sort(terms.begin(), terms.end(), [&](const Term& a, const Term& b) { return a.*key < b.*key; });
        std::vector<int> starts;
        for (std::size_t i = 0; i < terms.size(); ++i) {
            if (i == 0 || terms[i].*key != terms[i - 1].*key) starts.push_back(static_cast<int>(i));
        }
        count_ = static_cast<int>(starts.size());
        starts.push_back(static_cast<int>(terms.size()));
        terms_.assign(terms);
        starts_.assign(starts);
    }

    // Calls `function` with the first and the end of each group.
    template <class Function>
    void for_each(const Function& function) const {
        Device::for_each({0, 0, lesser(count_, row), (count_ + row - 1) / row},
                         EachGroup<Function>{terms_.data(), starts_.data(), count_, function});
    }

    template <class Function>
    struct EachGroup {
        const Term* terms;
        const int* starts;
        int count;
        Function function;

        WT_CELL void operator()(int x, int z) const {
            if (const int i = z * row + x; i < count) function(terms + starts[i], terms + starts[i + 1]);
        }
    };

private:
    static constexpr int row = 32;

    typename Device::template Buffer<Term> terms_;
    typename Device::template Buffer<int> starts_;
    int count_ = 0;
};

// For the terms of one cell.
struct Inject {
    float* fields = nullptr;
    const float* signals = nullptr;

    WT_CELL void operator()(const Term* first, const Term* end) const {
        float sum = 0;
        for (const Term* term = first; term != end; ++term) sum += term->weight * signals[term->column];
        fields[first->offset] += sum;
    }
};

// For the terms of one column.
struct Listen {
    static constexpr int at_once = 16;  // a GPU would otherwise wait for each cell in turn
    const float* fields = nullptr;
    float* traces = nullptr;

    WT_CELL void operator()(const Term* first, const Term* end) const {
        float sum = 0;
        for (std::ptrdiff_t done = 0; done < end - first; done += at_once) {
            std::array<float, at_once> parts{};
            WT_UNROLL
            for (int i = 0; i < at_once; ++i) {
                const Term& term = first[lesser(done + i, end - first - 1)];
                parts[i] = (done + i < end - first ? term.weight : 0) * fields[term.offset];
            }
            for (const float part : parts) sum += part;
        }
        traces[first->column] = sum;
    }
};

}  // namespace wt
