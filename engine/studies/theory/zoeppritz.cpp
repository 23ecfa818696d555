#include "engine/studies/theory/zoeppritz.hpp"

namespace wt {
namespace {

using Complex = std::complex<double>;

// What a plane wave does at the boundary, with z along the normal.
enum Condition : int { normal_stress, shear_stress, normal_motion, slip, condition_count };
using Footprint = std::array<Complex, condition_count>;

// Of a wave with this slowness along the boundary, which runs toward +z if `way` is 1.
Footprint footprint_of(const Rock& rock, bool is_shear, double along, double way) {
    const double speed = is_shear ? rock.vs : rock.vp, rigidity = rock.density * rock.vs * rock.vs;
    const Complex across = way * std::sqrt(Complex(1 / (speed * speed) - along * along));
    const Complex x = speed * (is_shear ? way * across : along), z = speed * (is_shear ? -way * along : across);
    return {(rock.density * rock.vp * rock.vp - 2 * rigidity) * (along * x + across * z) + 2 * rigidity * across * z,
            rigidity * (across * x + along * z), z, x};
}

// Gauss and Jordan's elimination. Each row ends with its right-hand side.
std::vector<Complex> solution_of(std::vector<std::vector<Complex>> rows) {
    for (auto pivot = rows.begin(); pivot != rows.end(); ++pivot) {
        const auto column = pivot - rows.begin();
        std::iter_swap(pivot, std::ranges::max_element(pivot, rows.end(), {},
                                                       [&](const auto& row) { return std::abs(row[column]); }));
        for (std::vector<Complex>& row : rows) {
            const Complex factor = &row == &*pivot ? 0 : row[column] / (*pivot)[column];
            for (std::size_t i = 0; i < row.size(); ++i) row[i] -= factor * (*pivot)[i];
        }
    }
    std::vector<Complex> values;
    for (std::size_t i = 0; i < rows.size(); ++i) values.push_back(rows[i].back() / rows[i][i]);
    return values;
}

}  // namespace

Scattered scattered_by(const Rock& near, const Rock& far, double angle) {
    const double along = std::sin(angle) / near.vp;
    Scattered scattered;
    std::vector<std::pair<Complex*, Footprint>> waves;
    const auto add = [&](Complex& ratio, const Rock& rock, bool is_shear, double way) {
        if ((is_shear ? rock.vs : rock.vp) == 0) return;
        Footprint footprint = footprint_of(rock, is_shear, along, way);
        for (Complex& value : footprint) value *= way;
        waves.emplace_back(&ratio, footprint);
    };
    add(scattered.reflected_p, near, false, -1);
    add(scattered.reflected_s, near, true, -1);
    add(scattered.passed_p, far, false, 1);
    add(scattered.passed_s, far, true, 1);

    // A fluid slips and has no shear stress, and empty space does not move.
    const std::array holds{true, near.vs > 0 || far.vs > 0, far.vp > 0, near.vs > 0 && far.vs > 0};
    const Footprint incident = footprint_of(near, false, along, 1);
    std::vector<std::vector<Complex>> rows;
    for (int condition = 0; condition < condition_count; ++condition) {
        if (!holds[condition]) continue;
        std::vector<Complex>& row = rows.emplace_back();
        for (const auto& [ratio, footprint] : waves) row.push_back(footprint[condition]);
        row.push_back(incident[condition]);
    }
    const std::vector<Complex> ratios = solution_of(std::move(rows));
    for (std::size_t i = 0; i < waves.size(); ++i) *waves[i].first = ratios[i];
    return scattered;
}

}  // namespace wt
