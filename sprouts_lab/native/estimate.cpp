#include "estimate.hpp"

#include <cmath>

namespace sprouts {

Cost Estimate::cost(int heap) const {
    const float win = size * (1 + T(heap, 0.3) * float(heap));
    return {win, win * options};
}

Estimate estimate(Key land) {
    int lives = 0, names = 0;
    float options = 0;
    for (std::size_t i = 0; i < land.size();) {
        const int genus = genus_of(land[i++]);
        float corners = 0, cuts = 0, splits = 1;
        while (i < land.size() && !is_header(land[i])) {
            const std::size_t begin = i;
            std::size_t end = i;
            while (is_corner(land[end])) ++end;
            int own = 0;
            for (; i < end; ++i) {
                const int link = land[i] & link_mask;
                if (land[i] & arm_bit)
                    own += 1;
                else if (land[i] & shared_bit) {
                    if (link > names) own += lives_of(land[i]);
                } else if (!link || i + link >= end)
                    own += lives_of(land[i]);
                if (land[i] & shared_bit) names = std::max(names, link);
            }
            const float size = float(end - begin), copies = land[i];
            lives += own * land[i++];
            cuts += size * (size + 1) / 2 * copies / (copies + 1);
            splits = std::min(splits * (copies + 1), 1e9f);
            corners += size;
        }
        options += corners * corners / 2 + cuts * splits * float(1 + genus);
    }
    options += 1;
    return {std::exp(T(lives, 0.1) * float(std::min(lives, 200))) * std::pow(options, T(wp, 1)),
            std::pow(options, T(lp, 0.5)), u16(std::min(lives, 0xffff))};
}

// When every line gets a cross, a region with b rings and a arms lasts b + a - 2 moves, plus the
// Euler genus that the lines use up, which is even if the region is orientable.
std::optional<int> forced_parity(const Rules& rules, Key land) {
    const auto is_cross = [](Addition addition) { return addition.arms && addition.spare == 2; };
    if (!rules.loops || !std::ranges::all_of(rules.additions, is_cross)) return {};
    int total = 0, arms = 1;
    for (std::size_t i = 0; i < land.size(); ++i) {
        if (is_header(land[i])) {
            if (!is_orientable(land[i])) return {};
        } else if (!is_corner(land[i])) {
            total += arms * land[i];
            arms = 1;
        } else {
            // Two arms alone on a ring are written as one spot with two lives.
            const bool alone = !is_corner(land[i - 1]) && !is_corner(land[i + 1]);
            if (land[i] != one_life && !(alone && land[i] == 2 * one_life)) return {};
            arms += lives_of(land[i]);
        }
    }
    return total % 2;
}

}  // namespace sprouts
