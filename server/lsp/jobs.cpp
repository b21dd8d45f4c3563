#include "server/lsp/jobs.h"

#include <algorithm>
#include <new>
#include <nlohmann/json.hpp>

#include "engine/text/cancellation.h"
#include "protocol/log.h"
#include "server/lsp/presentation.h"

namespace inferex::server {
namespace {

using protocol::ErrorCode;
using protocol::Field;
using protocol::Json;

constexpr std::chrono::milliseconds progress_delay{200};

}  // namespace

struct Jobs::Job {
  std::size_t number;
  protocol::Reply reply;
  FailureHandler on_failure;
  Json token;
  bool shows_progress = false;

  void fail(const std::string& message) const {
    if (on_failure) return on_failure(message);
    reply.fail(ErrorCode::request_failed, plain_message(message));
  }
};

Jobs::Jobs(protocol::EventLoop& loop, protocol::Connection& connection)
    : loop_(loop), connection_(connection) {
  connection.on_notification("window/workDoneProgress/cancel", [this](const Field& params) {
    for (const auto& [number, job] : running_) {
      if (params["token"] && job->token == params["token"].json()) job->reply.cancel();
    }
  });
}

void Jobs::start(const Field& params, const protocol::Reply& reply, Work work,
                 FailureHandler on_failure) {
  const auto job = std::make_shared<Job>(
      Job{++last_number_, reply, std::move(on_failure), params["workDoneToken"].json()});
  loop_.in_background([this, job, work = std::move(work), stop = reply.stop_token()]() -> Task {
    Task task;
    try {
      const CancellationScope scope(stop);
      throw_if_cancelled(stop);
      task = work(stop);
    } catch (...) {
      task = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    return [this, job, task = std::move(task)] { finish(*job, task); };
  });
  running_.emplace(job->number, job);
  if (job->token.is_null() && !own_progress_) return;
  loop_.after(progress_delay, [this, number = job->number] {
    if (const auto found = running_.find(number); found != running_.end())
      offer_progress(found->second);
  });
}

bool Jobs::works_for(const protocol::Reply& reply) const {
  const std::stop_token stop = reply.stop_token();
  return !stop.stop_requested() &&
         std::any_of(running_.begin(), running_.end(),
                     [&](const auto& entry) { return entry.second->reply.stop_token() == stop; });
}

void Jobs::cancel_all() {
  for (const auto& [number, job] : running_) job->reply.cancel();
}

void Jobs::finish(Job& job, const Task& task) {
  running_.erase(job.number);
  if (job.shows_progress) {
    connection_.notify("$/progress", {{"token", job.token}, {"value", {{"kind", "end"}}}});
  }
  if (job.reply.stop_token().stop_requested()) return;
  try {
    task();
  } catch (const std::runtime_error& error) {
    job.fail(error.what());
  } catch (const std::bad_alloc&) {
    job.fail("there is not enough memory for this input");
  } catch (const std::exception& error) {
    protocol::log(protocol::LogLevel::error, {"inference failed: ", error.what()});
    job.reply.fail(ErrorCode::internal_error, plain_message(error.what()));
  }
}

void Jobs::offer_progress(const std::shared_ptr<Job>& job) {
  if (!job->token.is_null()) return begin_progress(*job);
  job->token = "inferex/" + std::to_string(job->number);
  connection_.request("window/workDoneProgress/create", {{"token", job->token}},
                      [this, job](const Field&, bool failed) {
                        if (!failed) begin_progress(*job);
                      });
}

void Jobs::begin_progress(Job& job) {
  if (!running_.contains(job.number) || job.reply.answered()) return;
  job.shows_progress = true;
  const Json value = {{"kind", "begin"}, {"title", "Inferring a regex"}, {"cancellable", true}};
  connection_.notify("$/progress", {{"token", job.token}, {"value", value}});
}

}  // namespace inferex::server
