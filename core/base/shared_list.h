#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace spinewright {

/// A long list whose copies share its items, so that an undo step costs only what it changed. The items lie in
/// immutable runs, and a change replaces just the runs that it touches.
template <class T>
class SharedList {
    struct Run {
        std::size_t end = 0; ///< The index after its last item.
        std::shared_ptr<const std::vector<T>> items;
    };

public:
    using value_type = T;

    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = const T*;
        using reference = const T&;

        Iterator() = default;
        explicit Iterator(const Run* run) : m_run(run) {}

        const T& operator*() const { return (*m_run->items)[m_offset]; }
        const T* operator->() const { return &**this; }
        Iterator& operator++()
        {
            if (++m_offset == m_run->items->size())
                *this = Iterator(m_run + 1);
            return *this;
        }
        Iterator operator++(int)
        {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const Run* m_run = nullptr;
        std::size_t m_offset = 0;
    };

    SharedList() = default;
    SharedList(std::vector<T> items) { assign(std::move(items)); }

    Iterator begin() const { return Iterator(runs().data()); }
    Iterator end() const { return Iterator(runs().data() + runs().size()); }
    bool empty() const { return !m_runs; }
    std::size_t size() const { return m_runs ? m_runs->back().end : 0; }
    const T& operator[](std::size_t index) const
    {
        const Run& run = *std::ranges::upper_bound(*m_runs, index, {}, &Run::end);
        return (*run.items)[run.items->size() - (run.end - index)];
    }
    std::vector<T> items() const { return {begin(), end()}; }

    bool operator==(const SharedList& other) const
    {
        return m_runs == other.m_runs || (size() == other.size() && std::equal(begin(), end(), other.begin()));
    }

    void clear() { m_runs.reset(); }

    /// Keeps the runs that still stand as far from the start, or from the end, as they did.
    void assign(std::vector<T> items)
    {
        std::vector<Run> made;
        std::size_t placed = 0;
        const auto placeUpTo = [&](std::size_t end) {
            while (placed < end) {
                const auto first = std::make_move_iterator(items.begin() + placed);
                const std::size_t count = std::min(longestRun, end - placed);
                placed += count;
                made.push_back({placed, std::make_shared<const std::vector<T>>(first, first + count)});
            }
        };
        for (const Run& run : runs()) {
            const std::size_t count = run.items->size();
            for (const std::size_t end : {run.end, items.size() - std::min(items.size(), size() - run.end)}) {
                // A short run is made again with its neighbours, or adding one item at a time would leave crumbs.
                if (count < longestRun / 4 || end < placed + count || end > items.size() ||
                    !std::equal(run.items->begin(), run.items->end(), items.begin() + (end - count)))
                    continue;
                placeUpTo(end - count);
                placed = end;
                made.push_back({end, run.items});
                break;
            }
        }
        placeUpTo(items.size());
        m_runs = made.empty() ? nullptr : std::make_shared<const std::vector<Run>>(std::move(made));
    }

    /// Gives `change` the items as a vector to work on.
    template <class Change>
    void edit(Change change)
    {
        std::vector<T> all = items();
        change(all);
        assign(std::move(all));
    }

    template <class Test>
    void eraseIf(Test test)
    {
        if (std::any_of(begin(), end(), test))
            edit([&](std::vector<T>& all) { std::erase_if(all, test); });
    }

private:
    static constexpr std::size_t longestRun = 128;

    std::span<const Run> runs() const { return m_runs ? std::span(*m_runs) : std::span<const Run>(); }

    std::shared_ptr<const std::vector<Run>> m_runs; ///< Null while there are no items.
};

} // namespace spinewright
