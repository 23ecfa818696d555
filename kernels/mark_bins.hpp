// Sorts the marks of a painting into squares of cells, so that a cell looks only at those near it.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "kernels/painting.hpp"

namespace wt {

struct BinnedMarks {
    struct Entry {
        Rect bounds;
        int coat = 0;
        std::size_t first_point = 0;
    };

    Rect cells;
    int side = 1, across = 1;     // cells along a bin, and bins in a row
    const int* starts = nullptr;  // bin i holds numbers [starts[i], starts[i + 1])
    const int* numbers = nullptr;
    const Entry* entries = nullptr;
    const Coat* coats = nullptr;  // large, so a run of marks shares one
    const Spot* points = nullptr;

    WT_CELL int bin_of(int x, int z) const { return (z - cells.z0) / side * across + (x - cells.x0) / side; }

    // For pieces.hpp.
    WT_CELL auto at(int x, int z) const {
        return [this, x, z, bin = bin_of(x, z)](auto visit) {
            for (int i = starts[bin]; i < starts[bin + 1]; ++i) {
                const Entry& entry = entries[numbers[i]];
                if (entry.bounds.contains(x, z)) visit(coats[entry.coat], points + entry.first_point);
            }
        };
    }
};

template <class Device>
class MarkBins {
public:
    // The result lasts until the next call.
    BinnedMarks fill(std::span<const Mark> marks, const Rect& cells) {
        constexpr int least_side = 16, most_across = 64;
        BinnedMarks bins{cells, greater(least_side, greater(cells.width(), cells.height()) / most_across + 1)};
        bins.across = (cells.width() - 1) / bins.side + 1;
        std::vector<std::vector<int>> lists(static_cast<std::size_t>(bins.bin_of(cells.x1 - 1, cells.z1 - 1)) + 1);
        std::vector<BinnedMarks::Entry> entries;
        std::vector<Coat> coats;
        std::vector<Spot> points;
        for (const Mark& mark : marks) {
            const Rect own = mark.bounds.cut_to(cells);
            if (own.empty()) continue;
            const int first = bins.bin_of(own.x0, own.z0), columns = bins.bin_of(own.x1 - 1, own.z0) - first + 1;
            for (int row = first; row <= bins.bin_of(own.x0, own.z1 - 1); row += bins.across) {
                for (int bin = row; bin < row + columns; ++bin) lists[bin].push_back(static_cast<int>(entries.size()));
            }
            if (const Coat& coat = mark; coats.empty() || coats.back() != coat) coats.push_back(coat);
            entries.push_back({own, static_cast<int>(coats.size()) - 1, points.size()});
            points.insert(points.end(), mark.points.begin(), mark.points.end());
        }
        std::vector<int> starts{0}, numbers;
        for (const std::vector<int>& list : lists) {
            numbers.insert(numbers.end(), list.begin(), list.end());
            starts.push_back(static_cast<int>(numbers.size()));
        }
        bins.starts = sent(starts_, starts);
        bins.numbers = sent(numbers_, numbers);
        bins.entries = sent(entries_, entries);
        bins.coats = sent(coats_, coats);
        bins.points = sent(points_, points);
        return bins;
    }

private:
    template <class T>
    using Buffer = typename Device::template Buffer<T>;

    template <class T>
    static const T* sent(Buffer<T>& buffer, const std::vector<T>& values) {
        buffer.assign(values);
        return buffer.data();
    }

    Buffer<int> starts_, numbers_;
    Buffer<BinnedMarks::Entry> entries_;
    Buffer<Coat> coats_;
    Buffer<Spot> points_;
};

}  // namespace wt
