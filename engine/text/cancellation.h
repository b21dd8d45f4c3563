// Cancelling reaches the lower layers through the thread, since any of their calls can run long
// and most have no use for a token in their signature.
#pragma once

#include <stop_token>
#include <utility>

#include "engine/text/errors.h"

namespace inferex {

/// While one lives, long work on its thread throws Cancelled once `stop` is requested.
class CancellationScope {
 public:
  explicit CancellationScope(std::stop_token stop)
      : stop_(std::move(stop)), outer_(std::exchange(current_, &stop_)) {}
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;
  ~CancellationScope() { current_ = outer_; }

  /// Cheap enough for an inner loop.
  static void poll() {
    if (current_ != nullptr) throw_if_cancelled(*current_);
  }

 private:
  static inline thread_local const std::stop_token* current_ = nullptr;
  std::stop_token stop_;
  const std::stop_token* outer_;
};

}  // namespace inferex
