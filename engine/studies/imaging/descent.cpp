#include "engine/studies/imaging/descent.hpp"

#include <algorithm>
#include <cmath>

namespace wt {
namespace {

using Values = Descent::Values;

constexpr std::size_t changes_kept = 12;

double dot_of(const Values& a, const Values& b) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = 0; i < a.size(); ++i) sum += static_cast<double>(a[i]) * b[i];
    return sum;
}

void add_multiple(Values& to, double factor, const Values& values) {
#pragma omp simd
    for (std::size_t i = 0; i < to.size(); ++i) to[i] += static_cast<float>(factor * values[i]);
}

Values difference_of(Values a, const Values& b) {
    add_multiple(a, -1, b);
    return a;
}

Values product_of(Values a, const Values& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] *= b[i];
    return a;
}

}  // namespace

void Descent::begin(double misfit, Values gradient, Values scaling) {
    misfit_ = misfit;
    gradient_ = std::move(gradient);
    scaling_ = std::move(scaling);
    aim();
}

void Descent::take(double misfit, Values gradient) {
    Change change{difference_of(trial_, best_), difference_of(gradient, gradient_)};
    const double slope = dot_of(gradient_, change.step);
    if (!(misfit < misfit_ + 1e-4 * std::min(slope, 0.0))) {
        // To the foot of the parabola through what is known.
        const double foot = -slope / (2 * (misfit - misfit_ - slope));
        return try_length(length_ * (foot > 0.1 ? std::min(foot, 0.5) : 0.1));
    }
    change.curvature = dot_of(change.step, change.gradient);
    if (change.curvature > 0) changes_.push_front(std::move(change));
    if (changes_.size() > changes_kept) changes_.pop_back();
    best_ = trial_;
    misfit_ = misfit;
    gradient_ = std::move(gradient);
    aim();
}

// Uphill, by the two loops of Nocedal (1980).
Values Descent::direction() const {
    Values way = gradient_;
    std::vector<double> shares;
    for (const Change& change : changes_)
        add_multiple(way, -shares.emplace_back(dot_of(change.step, way) / change.curvature), change.gradient);
    way = product_of(std::move(way), scaling_);
    if (changes_.empty()) return way;

    const Change& last = changes_.front();
    const double size = last.curvature / dot_of(last.gradient, product_of(last.gradient, scaling_));
    for (float& value : way) value = static_cast<float>(size * value);
    for (std::size_t i = changes_.size(); i-- > 0;)
        add_multiple(way, shares[i] - dot_of(changes_[i].gradient, way) / changes_[i].curvature, changes_[i].step);
    return way;
}

void Descent::aim() {
    direction_ = direction();
    double largest = 0;
    for (std::size_t i = 0; i < best_.size(); ++i)
        largest = std::max<double>(largest, std::abs(direction_[i]) / best_[i]);
    if (largest == 0) return try_length(0);
    try_length(changes_.empty() ? limits_.first_change / largest : std::min(1.0, limits_.most_change / largest));
}

void Descent::try_length(double length) {
    length_ = length;
    trial_ = best_;
    add_multiple(trial_, -length, direction_);
    for (float& value : trial_) value = std::clamp(value, limits_.low, limits_.high);
}

}  // namespace wt
