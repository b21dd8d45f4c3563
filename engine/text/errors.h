// The ways in which the engine gives up. Each message is one line, written for the user.
#pragma once

#include <stdexcept>
#include <stop_token>

namespace inferex {

/// The request is malformed or contradicts itself.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The work would pass a stated limit, which the message names.
struct LimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("cancelled") {}
};

inline void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace inferex
