#pragma once

#include "protocol/event_loop.h"

namespace inferex::server {

/// Gives freed memory back to the system, so that a server is small again after a large file.
class MemoryTrimmer {
 public:
  explicit MemoryTrimmer(protocol::EventLoop& loop);

  /// Trims once, a little later. An idle server sets no timer.
  void note_activity();

 private:
  protocol::EventLoop& loop_;
  bool scheduled_ = false;
};

}  // namespace inferex::server
