// Capped memory, and hash tables in it that many threads can share.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <thread>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

#include "position.hpp"

namespace sprouts {

struct OutOfMemory : std::bad_alloc {};

// Where something lies in the arena; 0 is nowhere.
using Ref = u32;
using Refs = std::span<const Ref>;

class SpinLock {
public:
    void lock() {
        while (held_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
    }
    void unlock() { held_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> held_ = false;
};

// Pages straight from the system where that is possible, since freeing them really gives them back.
#if __has_include(<sys/mman.h>)
struct Unmap {
    std::size_t bytes;
    void operator()(u64* words) const { munmap(words, bytes); }
};
using Chunk = std::unique_ptr<u64[], Unmap>;

inline Chunk new_chunk(std::size_t words) {
    const std::size_t bytes = words * sizeof(u64);
    void* const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (pages == MAP_FAILED) throw OutOfMemory();
    return Chunk(static_cast<u64*>(pages), Unmap{bytes});
}
#else
using Chunk = std::unique_ptr<u64[]>;

inline Chunk new_chunk(std::size_t words) { return Chunk(new u64[words]); }
#endif

// Nothing in it moves or is freed until all of it is, so that dropping gigabytes takes no time.
class Arena {
public:
    void set_cap(std::size_t bytes) { cap_ = bytes; }
    std::size_t used() const { return used_; }

    void require(std::size_t bytes) const {
        if (used_ + bytes > cap_) throw OutOfMemory();
    }
    void charge(std::size_t bytes) {
        require(bytes);
        used_ += bytes;
    }

    Ref allocate(std::size_t bytes) {
        const std::size_t words = (bytes + sizeof(u64) - 1) / sizeof(u64);
        const std::lock_guard guard(lock_);
        if (next_ + words > chunk_words) {
            if (chunks_.size() + 1 == most_chunks) throw OutOfMemory();
            const std::size_t size = std::max(words, chunk_words);
            charge(size * sizeof(u64));
            chunks_.push_back(new_chunk(size));
            starts_[chunks_.size()] = chunks_.back().get();
            next_ = 0;
        }
        next_ += words;
        return Ref(chunks_.size() * chunk_words + next_ - words);
    }

    template <class T>
    T* at(Ref ref) const {
        return reinterpret_cast<T*>(starts_[ref / chunk_words] + ref % chunk_words);
    }

    Ref save(Refs list) {
        const Ref ref = allocate(sizeof(u32) + list.size_bytes());
        *at<u32>(ref) = u32(list.size());
        std::ranges::copy(list, at<u32>(ref) + 1);
        return ref;
    }
    Refs list(Ref ref) const { return {at<u32>(ref) + 1, *at<u32>(ref)}; }

private:
    static constexpr std::size_t chunk_words = 1 << 15;
    static constexpr std::size_t most_chunks = (u64(1) << 32) / chunk_words;

    std::vector<Chunk> chunks_;
    const std::unique_ptr<u64*[]> starts_{new u64*[most_chunks]};  // never moves, so needs no lock
    std::size_t next_ = chunk_words;
    std::size_t cap_ = SIZE_MAX;
    std::atomic<std::size_t> used_ = 0;
    SpinLock lock_;
};

inline u64 hash_bytes(std::span<const std::byte> bytes) {
    u64 hash = bytes.size();
    const auto absorb = [&hash](u64 word) {
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    };
    u64 word = 0;
    if (bytes.size() < sizeof word) {
        for (std::byte byte : bytes) word = word << 8 | u64(byte);
    } else {
        for (std::size_t i = 0; i + sizeof word < bytes.size(); i += sizeof word) {
            std::memcpy(&word, &bytes[i], sizeof word);
            absorb(word);
        }
        std::memcpy(&word, &bytes[bytes.size() - sizeof word], sizeof word);
    }
    absorb(word);
    absorb(0);
    return hash;
}

// Maps strings of Unit to records. Whole keys are compared, never just their hashes. It is split
// into shards so that threads seldom meet, and growing one never takes long.
template <class Record, class Unit>
class Table {
public:
    using Units = std::span<const Unit>;

    explicit Table(Arena& arena) : arena_(arena) {}

    Record& operator[](Ref ref) const { return arena_.at<Entry>(ref)->record; }
    Units key(Ref ref) const {
        const Entry* entry = arena_.at<Entry>(ref);
        return {reinterpret_cast<const Unit*>(entry + 1), entry->size};
    }

    Ref find(Units units) {
        const u64 hash = hash_bytes(std::as_bytes(units));
        Shard& shard = shards_[hash >> 56];
        const std::lock_guard guard(shard.lock);
        return shard.slots.empty() ? 0 : slot(shard, u32(hash), units).ref;
    }

    // `fill` gets the record if it is new, before any other thread can see it.
    template <class Fill>
    Ref insert(Units units, Fill fill) {
        const u64 hash = hash_bytes(std::as_bytes(units));
        Shard& shard = shards_[hash >> 56];
        const std::lock_guard guard(shard.lock);
        if (3 * shard.count >= 2 * shard.slots.size()) grow(shard);
        Slot& found = slot(shard, u32(hash), units);
        if (!found.ref) {
            const Ref ref = arena_.allocate(sizeof(Entry) + units.size_bytes());
            Entry* entry = new (arena_.at<Entry>(ref)) Entry{{}, u32(units.size())};
            std::ranges::copy(units, reinterpret_cast<Unit*>(entry + 1));
            fill(entry->record);
            found = {u32(hash), ref};
            ++shard.count;
        }
        return found.ref;
    }

private:
    struct Entry {
        Record record;
        u32 size;
    };
    struct Slot {
        u32 hash = 0;
        Ref ref = 0;
    };
    struct Shard {
        SpinLock lock;
        std::size_t count = 0;
        std::vector<Slot> slots;
    };

    Slot& slot(Shard& shard, u32 hash, Units units) const {
        for (std::size_t i = hash;; ++i) {
            Slot& slot = shard.slots[i & (shard.slots.size() - 1)];
            if (!slot.ref || (slot.hash == hash && std::ranges::equal(key(slot.ref), units)))
                return slot;
        }
    }

    void grow(Shard& shard) {
        const std::size_t size = std::max<std::size_t>(8, 2 * shard.slots.size());
        arena_.charge((size - shard.slots.size()) * sizeof(Slot));
        std::vector<Slot> slots(size);
        for (const Slot& slot : shard.slots) {
            if (!slot.ref) continue;
            std::size_t i = slot.hash;
            while (slots[i & (size - 1)].ref) ++i;
            slots[i & (size - 1)] = slot;
        }
        shard.slots = std::move(slots);
    }

    Arena& arena_;
    std::array<Shard, 256> shards_;
};

// Remembers a function of a few references.
template <class Value>
class Memo {
public:
    explicit Memo(Arena& arena) : table_(arena) {}

    const Value* find(std::initializer_list<Ref> arguments) {
        const Ref ref = table_.find(arguments);
        return ref ? &table_[ref] : nullptr;
    }
    const Value& set(std::initializer_list<Ref> arguments, const Value& value) {
        return table_[table_.insert(arguments, [&](Value& slot) { slot = value; })];
    }

private:
    Table<Value, Ref> table_;
};

}  // namespace sprouts
