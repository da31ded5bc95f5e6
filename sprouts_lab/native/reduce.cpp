// The reductions. Each keeps the game tree, so each is sound for every value.
#include <algorithm>

#include "canon.hpp"

namespace sprouts {

void Canon::reduce(const Draft& draft) {
    spots_.truncate(0);
    corners_.truncate(0);
    rings_.truncate(0);
    regions_.truncate(0);
    Spot* spot = spots_.extend(draft.spots.size());
    for (Token kind : draft.spots) *spot++ = {kind, none, none, none, 0, false, 0};
    for (int region = 0; region < draft.regions.size(); ++region) add_region(draft, region);
    link_corners();
    if (loops_) simplify();
}

u16 Canon::new_spot(Token kind) {
    spots_.push({kind, none, none, none, 0, false, 0});
    return u16(spots_.size() - 1);
}

// Arms in different regions can never meet, so each region gets an owner of its own.
u16 Canon::owner_in(u16 owner, u16 region) {
    Spot& spot = spots_[owner];
    if (spot.region != region) spot.alias = new_spot(spot.kind);
    spot.region = region;
    return spot.alias;
}

// Copies a region without its dead spots, repeated corners and empty rings, if it has a move.
void Canon::add_region(const Draft& draft, int index) {
    const Draft::Region& region = draft.regions[index];
    const int first_ring = rings_.size(), first_corner = corners_.size();
    int lives = 0, spots = 0;
    bool owned = false;
    for (int r = region.begin; r < region.begin + region.size; ++r) {
        const Draft::Ring& ring = draft.rings[r];
        const int begin = corners_.size(), step = ring.reversed ? -1 : 1;
        Corner* const out = corners_.extend(ring.size);
        int size = 0, at = ring.begin + (ring.reversed ? ring.size - 1 : 0);
        u16 last = none;
        for (int left = ring.size; left > 0; --left, at += step) {
            u16 id = u16(draft.corners[at] + ring.shift);
            const Token kind = spots_[id].kind;
            if (!is_corner(kind) || id == last) continue;
            if (kind & arm_bit) {
                id = owner_in(id, u16(index));
                last = none;
                if (spots_[id].region == index) {
                    owned = true;
                    lives += ring.copies;
                }
            } else {
                last = id;
            }
            const int fresh = spots_[id].region != index ? ring.copies : 0;
            spots_[id].region = u16(index);
            lives += fresh * lives_of(kind);
            spots += fresh;
            out[size++].spot = id;
        }
        if (size > 1 && out[0].spot == last) --size;
        corners_.truncate(begin + size);
        if (size) rings_.push({u16(begin), u16(size), ring.copies, u16(regions_.size()), 0, 0});
    }
    if ((loops_ ? lives : spots) < 2) {
        rings_.truncate(first_ring);
        corners_.truncate(first_corner);
        return;
    }
    const bool flat = dots_ && lives <= 3 && !owned;
    if (flat) flatten(first_ring, first_corner);
    regions_.push({u16(first_ring), u16(rings_.size() - first_ring),
                   flat ? header_of(true, 0) : region.header, false, 0});
}

// With three lives or fewer, topology cannot part any two of them: one ring will do.
void Canon::flatten(int first_ring, int first_corner) {
    Buffer<u16, 3> distinct;
    for (int r = first_ring; r < rings_.size(); ++r) {
        const Ring& ring = rings_[r];
        for (int c = ring.begin; c < ring.begin + ring.size; ++c) {
            const u16 id = corners_[c].spot;
            if (std::find(distinct.begin(), distinct.end(), id) == distinct.end())
                distinct.push(id);
        }
        for (int copy = 1; copy < ring.copies; ++copy) distinct.push(new_spot(one_life));
    }
    corners_.truncate(first_corner);
    for (u16 id : distinct) corners_.extend(1)->spot = id;
    rings_.truncate(first_ring);
    rings_.push({u16(first_corner), u16(distinct.size()), 1, u16(regions_.size()), 0, 0});
}

void Canon::link_corners() {
    several_rings_ = false;
    for (int r = 0; r < rings_.size(); ++r) {
        const Ring& ring = rings_[r];
        for (u16 c = ring.begin; c < ring.begin + ring.size; ++c) {
            Corner& corner = corners_[c];
            Spot& spot = spots_[corner.spot];
            corner.ring = u16(r);
            corner.region = ring.region;
            if (spot.corner == none) {
                spot.corner = corner.next = corner.previous = c;
                continue;
            }
            Corner& first = corners_[spot.corner];
            spot.shared |= first.ring != r;
            const Corner& last = corners_[first.previous];
            several_rings_ |= last.ring != r && last.region == ring.region;
            corner.next = spot.corner;
            corner.previous = first.previous;
            corners_[first.previous].next = c;
            first.previous = c;
        }
    }
}

bool Canon::is_lone_life(int corner) const {
    return corners_[corner].next == corner && spots_[corners_[corner].spot].kind == one_life;
}

// A ring of two one-life spots plays as one spot with two lives: joining it to anything leaves one
// life between the line's two sides, and cutting it leaves nothing but the line.
void Canon::simplify() {
    for (Ring& ring : rings_) {
        if (ring.size != 2 || !is_lone_life(ring.begin) || !is_lone_life(ring.begin + 1)) continue;
        spots_[corners_[ring.begin].spot].kind = 2 * one_life;
        ring.size = 1;
    }
}

}  // namespace sprouts
