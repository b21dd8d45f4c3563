#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>

#include "protocol/connection.h"
#include "protocol/event_loop.h"

namespace inferex::server {

/// Does a request's slow part in the background, with progress and cancelling.
class Jobs {
 public:
  using Task = protocol::EventLoop::Task;
  /// Runs on a worker, where it may touch only what it owns. The task that it returns runs back
  /// on the loop, and replies.
  using Work = std::function<Task(const std::stop_token&)>;
  using FailureHandler = std::function<void(const std::string& message)>;

  Jobs(protocol::EventLoop& loop, protocol::Connection& connection);

  void allow_own_progress(bool allowed) { own_progress_ = allowed; }

  /// What the work or its task throws goes to `on_failure`, or else becomes an error reply.
  void start(const protocol::Field& params, const protocol::Reply& reply, Work work,
             FailureHandler on_failure = {});

  /// Whether work for the request is under way, and not cancelled.
  [[nodiscard]] bool works_for(const protocol::Reply& reply) const;

  void cancel_all();

 private:
  struct Job;

  void finish(Job& job, const Task& task);
  void offer_progress(const std::shared_ptr<Job>& job);
  void begin_progress(Job& job);

  protocol::EventLoop& loop_;
  protocol::Connection& connection_;
  bool own_progress_ = false;
  std::map<std::size_t, std::shared_ptr<Job>> running_;
  std::size_t last_number_ = 0;
};

}  // namespace inferex::server
