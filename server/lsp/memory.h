#pragma once

#include "protocol/event_loop.h"

namespace inferex::server {

/// Gives freed memory back to the system, so that a server is small again after a large file.
class MemoryTrimmer {
 public:
  explicit MemoryTrimmer(protocol::EventLoop& loop);

  /// Trimming can take a while, so it waits for a pause. An idle server sets no timer.
  void note_activity();

 private:
  void trim_after_pause();

  protocol::EventLoop& loop_;
  bool active_ = false;
  bool scheduled_ = false;
};

}  // namespace inferex::server
