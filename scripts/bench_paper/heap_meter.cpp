#include "scripts/bench_paper/heap_meter.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

std::size_t held = 0;
std::size_t held_at_reset = 0;
std::size_t most_held = 0;

}  // namespace

void* operator new(std::size_t size) {
  void* block = std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  held += malloc_usable_size(block);
  most_held = std::max(most_held, held);
  return block;
}

void operator delete(void* block) noexcept {
  held -= malloc_usable_size(block);
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

namespace inferex {

void reset_peak_heap() { most_held = held_at_reset = held; }

std::size_t peak_heap() { return most_held - held_at_reset; }

}  // namespace inferex
