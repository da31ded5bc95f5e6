#include "lengths.hpp"

#include <random>

namespace sprouts {
namespace {

constexpr int capacity = int(Lengths().size());
// A sampled game ends once all its lands are this small, and takes their exact lengths.
constexpr int small_lives = 7;

int shortest(const Lengths& lengths) {
    int length = 0;
    while (!lengths[length]) ++length;
    return length;
}

int longest(const Lengths& lengths) {
    int length = capacity - 1;
    while (!lengths[length]) --length;
    return length;
}

Lengths later(const Lengths& lengths, int moves) {
    if ((lengths >> std::max(capacity - moves, 0)).any())
        throw TooLarge("the game is too long for the kernel");
    return lengths << moves;
}

class Search {
public:
    explicit Search(Explorer& explorer) : explorer_(explorer), store_(explorer.store()) {}

    // Gives up after starting on `budget` lands; what it finished is kept.
    std::optional<Lengths> exact(Refs lands, u64& budget) {
        Lengths total = 1;
        for (Ref land : lands) {
            const Lengths* const own = exact(land, budget);
            if (!own) return {};
            if (total == 1) {
                total = *own;
                continue;
            }
            Lengths sum;
            int length = 0;
            for (Lengths rest = *own; rest.any(); rest >>= 1, ++length)
                if (rest[0]) sum |= later(total, length);
            total = sum;
        }
        return total;
    }

    // The positions of a game, and how far it gets in the direction that is wanted.
    struct Game {
        int direction;  // 1 for long games, -1 for short ones
        std::vector<std::vector<Ref>> positions;
        int score = -capacity;
    };

    // Replays the end of the game at random, and keeps the result unless it is worse.
    Lengths vary(Game& game) {
        const auto kept = game.positions.begin() + 1 + random_() % game.positions.size();
        std::vector<std::vector<Ref>> positions(game.positions.begin(), kept);
        const int tries = 1 << random_() % 4;
        for (;;) {
            std::vector<Ref> lands = positions.back();
            std::ranges::shuffle(lands, random_);
            const auto large = std::ranges::find_if(
                lands, [&](Ref land) { return lives({&land, 1}) > small_lives; });
            if (large == lands.end()) break;
            const Refs option = pick(*large, game.direction, tries);
            lands.erase(large);
            lands.insert(lands.end(), option.begin(), option.end());
            positions.push_back(std::move(lands));
            if (positions.size() > capacity) throw TooLarge("the game is too long for the kernel");
        }
        u64 unlimited = UINT64_MAX;
        const Lengths found = later(*exact(positions.back(), unlimited), int(positions.size()) - 1);
        const int score = game.direction > 0 ? longest(found) : -shortest(found);
        if (score >= game.score) game = {game.direction, std::move(positions), score};
        return found;
    }

private:
    const Lengths* exact(Ref land, u64& budget) {
        explorer_.pacer.spend(1);
        if (const Lengths* known = store_.lengths.find({land})) return known;
        if (budget == 0) return nullptr;
        --budget;
        const Pacer::Level level(explorer_.pacer);
        Lengths all;
        for (Refs option : explorer_.options(land)) {
            const std::optional<Lengths> rest = exact(option, budget);
            if (!rest) return nullptr;
            all |= *rest;
        }
        return &store_.lengths.set({land}, later(all, 1));
    }

    int lives(Refs lands) const {
        int total = 0;
        for (Ref land : lands) total += store_.lands[land].estimate.lives;
        return total;
    }

    // The best of a few random options: short games strand lives, and long ones keep them.
    Refs pick(Ref land, int direction, int tries) {
        options_.clear();
        for (Refs option : explorer_.options(land)) options_.push_back(option);
        explorer_.pacer.spend(1 + options_.size() / 16);
        Refs best = options_[random_() % options_.size()];
        while (--tries > 0) {
            const Refs other = options_[random_() % options_.size()];
            if (direction * lives(other) > direction * lives(best)) best = other;
        }
        return best;
    }

    Explorer& explorer_;
    Store& store_;
    std::minstd_rand random_;
    std::vector<Refs> options_;
};

}  // namespace

Lengths lengths(Explorer& explorer, Refs lands, const Lengths& possible) {
    Search search(explorer);
    Search::Game games[] = {{1, {{lands.begin(), lands.end()}}},
                            {-1, {{lands.begin(), lands.end()}}}};
    Lengths found;
    for (;;) {
        u64 budget = possible.all() ? UINT64_MAX : 1000;
        if (const std::optional<Lengths> all = search.exact(lands, budget)) return *all;
        for (int round = 0; round < 100; ++round) {
            for (Search::Game& game : games) found |= search.vary(game);
            if (found == possible) return found;
        }
    }
}

}  // namespace sprouts
