// What can be said of a land without searching it.
#pragma once

#include "proof.hpp"

namespace sprouts {

struct Estimate {
    float size, options;
    u16 lives;

    // The first guess for the land beside a nim heap.
    Cost cost(int heap) const;
};

Estimate estimate(Key land);

// The parity that every game from this land must have, where Euler's formula fixes it.
std::optional<int> forced_parity(const Rules& rules, Key land);

}  // namespace sprouts
