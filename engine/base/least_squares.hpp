// Weighted least squares in a few unknowns, with a penalty on the square of each.
#pragma once

#include <array>
#include <numeric>

namespace wt {

template <std::size_t size>
class NormalEquations {
public:
    using Terms = std::array<double, size>;

    explicit NormalEquations(const Terms& penalties) {
        for (std::size_t i = 0; i < size; ++i) matrix_[i][i] = penalties[i];
    }

    static double dot(const Terms& a, const Terms& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

    void add(const Terms& terms, double value, double weight) {
        for (std::size_t i = 0; i < size; ++i) {
            right_[i] += weight * terms[i] * value;
            for (std::size_t j = 0; j < size; ++j) matrix_[i][j] += weight * terms[i] * terms[j];
        }
    }

    Terms solve() const { return solve_for(right_); }

    // With another right-hand side. The matrix is positive definite, so it needs no pivots.
    Terms solve_for(Terms right) const {
        std::array<Terms, size> matrix = matrix_;
        for (std::size_t pivot = 0; pivot < size; ++pivot) {
            for (std::size_t i = 0; i < size; ++i) {
                const double share = i == pivot ? 0 : matrix[i][pivot] / matrix[pivot][pivot];
                for (std::size_t j = 0; j < size; ++j) matrix[i][j] -= share * matrix[pivot][j];
                right[i] -= share * right[pivot];
            }
        }
        for (std::size_t i = 0; i < size; ++i) right[i] /= matrix[i][i];
        return right;
    }

private:
    std::array<Terms, size> matrix_{};
    Terms right_{};
};

}  // namespace wt
