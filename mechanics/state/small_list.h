// A list with a fixed capacity, for the stack.

#ifndef POKEROUND_MECHANICS_STATE_SMALL_LIST_H_
#define POKEROUND_MECHANICS_STATE_SMALL_LIST_H_

#include <cassert>
#include <cstring>
#include <initializer_list>

namespace pokeround {

// Unused entries are left uninitialised, so T must be a trivial type.
template <typename T, int kCapacity>
class SmallList {
 public:
  SmallList() {}  // NOLINT(modernize-use-equals-default): must not zero.
  SmallList(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == kCapacity; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  const T& back() const { return items_[size_ - 1]; }

  void push_back(const T& item) {
    assert(!full());
    items_[size_++] = item;
  }
  // Takes the first `size` of the items, or of words that hold them. Copying
  // all costs less than a loop of uncertain length.
  template <typename Word, int kCount>
  void Assign(const Word (&items)[kCount], int size) {
    static_assert(sizeof(Word) == sizeof(T) && kCount <= kCapacity);
    std::memcpy(static_cast<void*>(items_), items, sizeof(items));
    size_ = size;
  }
  void clear() { size_ = 0; }

  // Visits the items in order, and keeps those that pass.
  template <typename Test>
  void KeepIf(Test test) {
    int kept = 0;
    for (int i = 0; i < size_; ++i) {
      if (test(items_[i])) items_[kept++] = items_[i];
    }
    size_ = kept;
  }

 private:
  int size_ = 0;
  union {
    T items_[kCapacity];
  };
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_STATE_SMALL_LIST_H_
