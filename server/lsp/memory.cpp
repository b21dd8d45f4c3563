#include "server/lsp/memory.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace inferex::server {
namespace {

constexpr std::chrono::milliseconds delay{250};

}  // namespace

MemoryTrimmer::MemoryTrimmer(protocol::EventLoop& loop) : loop_(loop) {
#ifdef __GLIBC__
  // Left to adapt, glibc would keep up to 64 MB for each thread.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 20);
#endif
}

void MemoryTrimmer::note_activity() {
  active_ = true;
  if (!scheduled_) trim_after_pause();
}

void MemoryTrimmer::trim_after_pause() {
  active_ = false;
  scheduled_ = true;
  loop_.after(delay, [this] {
    if (active_ || loop_.is_working()) return trim_after_pause();
    scheduled_ = false;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
  });
}

}  // namespace inferex::server
