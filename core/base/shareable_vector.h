#pragma once

#include "core/base/allocator.h"

#include <memory>
#include <vector>

namespace spinewright {

/// A vector that can borrow the items of another that is finished, and copies them only once it is to change them.
/// An ordinary copy is a copy.
template <class T>
class ShareableVector {
public:
    using value_type = T;

    ShareableVector() = default;
    ShareableVector(const ShareableVector& other)
    {
        reserve(other.size());
        m_items->insert(m_items->end(), other.begin(), other.end());
    }
    ShareableVector(ShareableVector&& other) noexcept { swap(other); }
    ShareableVector& operator=(ShareableVector other) noexcept
    {
        swap(other);
        return *this;
    }
    ~ShareableVector() = default;

    /// `finished` must keep its items where they are, and change nothing in them that the borrower reads.
    void borrow(const ShareableVector& finished)
    {
        m_items = finished.m_items;
        m_isOwn = false;
    }

    const std::vector<T>& read() const { return *m_items; }
    /// Before several threads work on a borrowed vector, one of them calls this.
    std::vector<T>& edit()
    {
        if (!m_isOwn) [[unlikely]]
            ShareableVector(*this).swap(*this);
        return *m_items;
    }

    void reserve(std::size_t count)
    {
        edit().reserve(count);
        preferLargePages(m_items->data(), count * sizeof(T));
    }

    std::size_t size() const { return m_items->size(); }
    bool empty() const { return m_items->empty(); }
    const T& operator[](std::size_t index) const { return read()[index]; }
    const T& front() const { return read().front(); }
    const T& back() const { return read().back(); }
    auto begin() const { return read().begin(); }
    auto end() const { return read().end(); }
    T& operator[](std::size_t index) { return edit()[index]; }
    auto begin() { return edit().begin(); }
    auto end() { return edit().end(); }

private:
    void swap(ShareableVector& other) noexcept
    {
        m_items.swap(other.m_items);
        std::swap(m_isOwn, other.m_isOwn);
    }

    std::shared_ptr<std::vector<T>> m_items = std::make_shared<std::vector<T>>();
    bool m_isOwn = true;
};

} // namespace spinewright
