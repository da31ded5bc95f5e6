#pragma once
#ifdef TUNING
#include <cstdlib>
#define T(name, value)                                                            \
    ([] {                                                                         \
        static const float v =                                                    \
            std::getenv("T_" #name) ? std::atof(std::getenv("T_" #name)) : value; \
        return v;                                                                 \
    }())
#else
#define T(name, value) float(value)
#endif
