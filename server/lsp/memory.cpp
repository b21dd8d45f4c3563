#include "server/lsp/memory.h"

#include "protocol/platform/system.h"

namespace inferex::server {
namespace {

constexpr std::chrono::milliseconds delay{250};

}  // namespace

MemoryTrimmer::MemoryTrimmer(protocol::EventLoop& loop) : loop_(loop) {
  platform::keep_heap_small();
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
    platform::trim_heap();
  });
}

}  // namespace inferex::server
